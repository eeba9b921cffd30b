"""Real positions and full scenes of every kind, with long labels."""

from dataclasses import replace
from random import Random

from engine.cards import RANKS, Card, Suit, parse_card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of
from render.scenes import (
    Cloth,
    LessonRow,
    LessonScene,
    LobbyScene,
    Plate,
    ProfileScene,
    ReviewScene,
    SumRow,
    SumScene,
    TableScene,
    TableWords,
    TopRow,
    TopScene,
)

TABLES = [(mode, players) for mode in Mode for players in mode.player_counts]
PLATES = (
    Plate("Begoña", tally=1),
    Plate("Jean-François de la Tour", note="absent"),
    Plate("Paco", computer=True, note="experto", tally=1),
    Plate("Инна 🌸"),
)


def cards(text):
    return tuple(map(parse_card, text.split()))


def positions(mode, players, seed):
    """Every position of one hand of random play in which songs are always sung."""
    rng = Random(seed)
    hand = Hand.start(shuffle_and_deal(mode, players, seed % players, rng))
    while actions := legal_actions(hand):
        yield hand
        calls = [action for action in actions if not isinstance(action, Card)]
        hand = apply(hand, rng.choice(calls or actions))
    yield hand


def table(hand, seat=None, *, cloth=Cloth.PASSPORT, plates=PLATES, cheer="", hands_to_win=2):
    view = view_of(hand, seat)
    turn = "" if view.turn is None else "Te toca" if view.turn == seat else f"Juega {plates[view.turn].name}"
    title = f"Tute por parejas · baza {len(view.tricks) + 1} de 10"
    suit = view.trumps.name.lower() if view.trumps else "desde 60"
    holder = f"la tiene {plates[view.dealer].name}"
    words = TableWords(title, turn, "Triunfo", suit, "Baceta", "Baza anterior", cheer, holder, "Paso")
    return TableScene(cloth, view, plates[: view.players], hands_to_win, words)


def lobby(seats, in_pairs=False, cloth=Cloth.PASSPORT):
    details = "Passport · en 2 mains gagnantes · 90 s par coup"
    return LobbyScene(cloth, "Classique par équipes", details, tuple(seats), in_pairs, "Place libre")


def sums(sides, match_over=False, shown="1o 12o 3c 7o", cloth=Cloth.PASSPORT):
    rows = tuple(
        SumRow(side, (str(71 - 20 * n), "–" if n else "40", "–" if n else "10", str(121 - 30 * n)), not n)
        for n, side in enumerate(sides)
    )
    headline = " y ".join(plate.name for plate in sides[0]) + " ganan la partida"
    columns = ("Cartas", "Cantes", "Últimas", "Total")
    return SumScene(cloth, headline, "Gana quien suma más puntos", columns, rows, 2, cards(shown), match_over)


def top(count, plates=PLATES, own=True):
    rows = tuple(
        TopRow(
            str(n + 1),
            plates[n % len(plates)].name,
            f"1.{830 - 37 * n}",
            "provisional" if n > 7 else "12 partidas",
        )
        for n in range(count)
    )
    mine = TopRow("1.204", plates[0].name, "987", "3 partidas", mine=True) if own else None
    return TopScene("Clasificación", "Por puntuación · este mes", rows, mine, "Todavía no ha jugado nadie.")


def profile(ratings, name="Begoña", progress=0.72):
    rooms = tuple((cloth, cloth.title(), n < 3) for n, cloth in enumerate(Cloth))
    figures = (
        ("Puntuación", "1.284"),
        ("Fichas", "12.400"),
        ("Partidas ganadas", "38 / 61"),
        ("Racha", "4"),
        ("Cuarentas cantadas", "17"),
        ("Mejor pareja", "Jean-François de la Tour"),
    )
    recent = tuple(n % 3 > 0 for n in range(min(10, len(ratings))))
    label = "Puntuación" if ratings else "Aún no hay partidas puntuadas"
    if ratings:
        return ProfileScene(
            Cloth.PRIORITY, name, figures, ratings=tuple(ratings), ratings_label=label, recent=recent
        )
    return ProfileScene(Cloth.PRIORITY, name, figures, "Nivel 7", progress, "655 / 700 XP", rooms)


def review(mode, players, number=0, plates=PLATES):
    played_out = list(positions(mode, players, 3))
    before = next(hand for hand in played_out if len(hand.tricks) == number)
    trick = played_out[-1].tricks[number]
    held = tuple(view_of(before, seat).cards for seat in range(players))
    played = tuple(trick.cards[(seat - trick.leader) % players] for seat in range(players))
    better = next((card for card in held[0] if card != played[0]), None)
    return ReviewScene(
        Cloth.BUSINESS, f"Baza {number + 1} de 10", plates[:players], held, played,
        trick.leader, trick.winner, before.trumps, "Triunfo", better, "Mejor",
    )  # fmt: skip


def lessons():
    ranks = tuple(Card(rank, Suit.OROS) for rank in RANKS)
    order = LessonRow(ranks, "De la plus forte à la plus faible", tuple(str(card.points) for card in ranks))
    led = LessonRow(cards("12c 4c"), "Sur la table")
    held = LessonRow(cards("1c 3c 5c 7e 10b"), "Il faut fournir et monter", ringed=cards("1c 3c"))
    songs = LessonRow((*cards("12b 11b"), None), "Les quarante", ("roi", "cavalier", "talon"))
    rows = [(order,), (led, held), (songs,), (order, held, songs), (order, order, order)]
    return [LessonScene("Les cartes et leur valeur", some) for some in rows]


def other_scenes(plates=PLATES):
    """Every kind of scene but the table, at its emptiest and its fullest."""
    rng = Random(1)
    alone = [(plate,) for plate in plates]
    return [
        lobby([plates[0], None, plates[2], plates[1]], in_pairs=True),
        lobby([plates[0], plates[1], None], cloth=Cloth.TOURIST),
        lobby([plates[0], None], cloth=Cloth.LUXURY),
        sums([plates[::2], plates[1::2]], match_over=True),
        sums(alone, cloth=Cloth.PRIORITY),
        sums(alone[1:], shown="", cloth=Cloth.BUSINESS),
        sums(alone[:2], shown="3e 10e"),
        top(10, plates),
        top(3, plates, own=False),
        top(0, plates),
        profile([1000 + 5 * n + rng.randrange(60) for n in range(60)], plates[0].name),
        profile([], plates[1].name, progress=0),
        profile([1000], plates[3].name, progress=1),
        review(Mode.CLASSIC, 4, plates=plates),
        review(Mode.CABRON, 3, plates=plates),
        review(Mode.HABANERO, 2, 4, plates=plates),
        replace(sums(alone), counts_losses=True),
        *lessons(),
    ]
