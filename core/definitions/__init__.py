"""Definitions: word embeddings made from them, and the benchmarks that judge those."""
