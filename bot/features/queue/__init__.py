"""Bringing people together: invitations, the queue, and calls to a table."""
