"""Takes commands and presses to the features, and holds what all features share."""
