"""Duplicate play, for the daily deal and duels: several people play one deal, each against the expert."""
