"""The expert's trainer. `python -m benchmarks.train` runs it."""
