"""Jobs and look-ups for word pairs."""
