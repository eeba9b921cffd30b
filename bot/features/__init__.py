"""The features, one to a folder. None imports another."""
