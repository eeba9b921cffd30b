"""The values of the game around the cards: tables, seats, options, people and rooms."""
