"""Definitions: generated for any word, with or without a sentence."""
