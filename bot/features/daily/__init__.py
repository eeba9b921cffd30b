"""The daily deal: one hand of Habanero a day, the same for everyone."""
