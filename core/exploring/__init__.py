"""From one word to those that it relates to."""
