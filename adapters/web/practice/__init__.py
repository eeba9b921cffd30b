"""The practice page: one person on this computer, against computers, with a start page of its own."""
