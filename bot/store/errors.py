"""The store's error for the owner."""


class StoreError(Exception):
    """A database or one of its files can't be used. The text is one line that says what to do."""
