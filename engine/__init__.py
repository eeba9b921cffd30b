"""The rules of Tute: pure functions over immutable states, with the standard library only."""
