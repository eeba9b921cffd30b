"""Commands and presses: the router, and one module for each family of them."""
