"""Tables: who sits where, and how a table goes from lobby to result."""
