"""Text, and its translation."""
