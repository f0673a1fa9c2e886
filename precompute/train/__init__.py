"""Jobs that train models. Nothing imports them until one is listed or run."""
