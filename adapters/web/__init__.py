"""The practice page: the same screens, in a browser on this computer."""
