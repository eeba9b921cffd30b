"""What a table looks like, as plain data, to the public and to each player."""
