"""The rules pages, hints, reviews and exports."""
