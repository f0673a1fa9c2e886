"""Jobs that fetch, parse, train, evaluate and project, and the look-ups that read their results."""
