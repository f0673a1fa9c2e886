"""Jobs that fetch, parse, train, evaluate and project, with their runner and their scheduler."""
