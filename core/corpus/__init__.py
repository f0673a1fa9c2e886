"""Parsed text, from CoNLL-U or from spaCy, in blocks of tokens."""
