"""What jobs and answers both read: the workspace, sources, wordnets, model cards and the model registry."""
