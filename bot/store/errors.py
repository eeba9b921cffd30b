"""What the store tells the owner."""


class StoreError(Exception):
    """The database can't be opened. The text is one line for the owner, and says what to do."""
