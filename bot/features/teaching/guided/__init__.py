"""The guided first hand: `learn`."""
