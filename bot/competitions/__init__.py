"""The daily deal, the ladder and tournaments."""
