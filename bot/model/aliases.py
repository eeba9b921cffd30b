"""Names for those who go without their own: outside their community, or when theirs shows nothing."""

from random import Random

_BIRDS = (
    "Alondra", "Búho", "Canario", "Cigüeña", "Cuco", "Garza", "Gaviota", "Gorrión", "Grulla", "Halcón",
    "Jilguero", "Lechuza", "Milano", "Mirlo", "Perdiz", "Pinzón", "Ruiseñor", "Tórtola", "Urraca", "Vencejo",
)  # fmt: skip


def new_alias(rng: Random) -> str:
    return f"{rng.choice(_BIRDS)} {rng.randrange(100, 1000)}"
