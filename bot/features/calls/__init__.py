"""Telling people of their turn, their result and new tables."""
