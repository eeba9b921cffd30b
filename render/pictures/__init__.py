"""One module for each kind of picture, and the furniture that they share."""
