"""The guided hand of `learn` and Teach me."""
