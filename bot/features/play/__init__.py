"""Opening a table, playing at it and leaving it."""
