"""Discord: slash commands and presses in, screens out. `service` is the way in."""
