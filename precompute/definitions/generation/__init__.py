"""The definition generators: their data, training, scores and answers."""
