"""Jobs that score our models on benchmarks."""
