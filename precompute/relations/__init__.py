"""Jobs and look-ups for named relations."""
