"""Jobs and look-ups for word senses."""
