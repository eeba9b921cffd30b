"""The review of a finished hand, and what it leads to: an export, a second try, and the player's accuracy."""
