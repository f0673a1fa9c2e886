"""File formats: what users bring, and what Relata writes for them."""
