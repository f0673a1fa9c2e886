"""Word pairs: the patterns that join them, and models of those patterns."""
