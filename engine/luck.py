"""Repeatable luck for a computer player: the same history gets the same answer."""

from random import Random

from engine.view import View


def seen_by(view: View) -> str:
    """What the seat has seen, in record notation. Seeds are made of it, so its form must never change."""
    deal = f"{view.mode} leader {view.first_leader} turned {view.turned}"
    cards = " ".join(sorted(map(str, view.cards)))
    actions = " ".join(str(move.action) for move in view.moves)
    return f"{deal}; seat {view.seat} holds {cards}; {actions}"


def luck_for(view: View, seed: int | str) -> Random:
    """A generator that depends on `seed` and on what the seat has seen, and on nothing else."""
    return Random(f"{seed} {seen_by(view)}")
