"""Leaderboards, profiles and the day's chips."""
