"""Named relations: the LexNET family, and a classifier for any pair."""
