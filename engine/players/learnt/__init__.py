"""What the expert has learnt, and its search. Only this package needs numpy, so import it late."""
