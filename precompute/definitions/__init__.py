"""Jobs and look-ups for definition embeddings and word similarity."""
