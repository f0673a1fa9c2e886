"""Word models: embeddings read from definitions, and the ratings that judge them."""
