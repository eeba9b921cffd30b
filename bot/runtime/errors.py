class TransientError(Exception):
    """A failure that is expected to pass, such as a locked database. It is logged as a warning."""
