"""The ladder for one: the five rooms, against ever stronger computers."""
