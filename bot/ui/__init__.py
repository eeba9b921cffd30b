"""What the bot shows and answers, as plain values: screens, buttons and replies."""
