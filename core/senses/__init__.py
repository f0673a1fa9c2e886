"""Word senses: AutoExtend over a wordnet, senses in context, and placing new words."""
