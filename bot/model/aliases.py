"""Aliases: what a person is called outside their community, or when their own name is blank."""

from random import Random

_BIRDS = (
    "Alondra", "Búho", "Canario", "Cigüeña", "Cuco", "Garza", "Gaviota", "Gorrión", "Grulla", "Halcón",
    "Jilguero", "Lechuza", "Milano", "Mirlo", "Perdiz", "Pinzón", "Ruiseñor", "Tórtola", "Urraca", "Vencejo",
)  # fmt: skip


def new_alias(rng: Random, digits: int = 3) -> str:
    return f"{rng.choice(_BIRDS)} {rng.randrange(10 ** (digits - 1), 10**digits)}"
