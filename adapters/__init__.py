"""Platform events in, screens out. No rule and no wording lives here."""
