"""The daily deal's rows."""
