"""Ratings, points, levels and chips, per community."""
