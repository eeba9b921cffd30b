"""What stops a command."""


class Problem(Exception):
    """Something for the owner to fix. Each argument is one line that says how."""
