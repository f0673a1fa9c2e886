"""Definition generation (thesis §4.2.4–5, §4.3.2): data, models, decoding and scores."""
