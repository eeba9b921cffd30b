"""A person's own choices, a community's settings, and `forget`."""
