"""Invitations, and joining by code."""
