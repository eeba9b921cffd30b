"""The real process under load. See `__main__.py`."""
