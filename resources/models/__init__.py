"""Every model as an object, and the one registry that lists them. Nothing here trains."""
