"""Knock-out and Swiss tournaments."""
