"""One module for each kind of picture, and the parts that they share."""
