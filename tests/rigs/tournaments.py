"""Holding a tournament on any stage, by pressing what is on screen."""

from random import Random

from bot.features.moderation.verbs import ModerationVerb, Tool
from bot.features.tournaments import league, rounds, signup, store, swiss
from bot.features.tournaments.model import Decision, Entrant, Format, MatchScore, Tournament
from bot.ledger.ledger import enrol
from bot.ledger.store import players
from bot.model.options import Options
from bot.model.people import Choices, PersonId, Place
from bot.model.table import Seat
from bot.ui.buttons import button_id
from engine.modes import Mode
from tests.rigs import audit
from tests.rigs.clock import START
from tests.rigs.play import calls_on, cards_on, playable

HOME = Place("bare", "1", "10")
NAMES = ("Ana", "Bruno", "Carla", "Dani", "Elena", "Fermín", "Gema", "Hugo", "Inés", "Javi", "Lucía", "Mario")


def board_of(stage, place=None):
    """The message of the newest tournament."""
    public = stage.public(place) if place else stage.public()
    return [s for s in public if s.text.startswith("🏆") and s.picture and s.buttons][-1]


async def state(stage, number=1):
    return await store.load(stage.club.db, number)


def purses(stage):
    return dict(audit.rows(stage.database, "SELECT name, chips FROM players"))


def page(person):
    return [seen for seen in person.sees() if seen.private][-1]


async def through_more(stage, person, *labels):
    said = await person.press("More", board_of(stage))
    for label in labels:
        said = await person.press(label, page(person))
    return said


async def withdraw(stage, person):
    await through_more(stage, person, "Withdraw", "Yes, withdraw")


async def void(stage, moderator, table):
    return await moderator.forge(
        button_id(ModerationVerb.MODERATE, 1, Tool.VOID, table, "yes"), board_of(stage)
    )


async def open_rooms(stage, people):
    """Give them the level that the Tourist room needs."""
    async with stage.club.db.transaction() as tx:
        for person in people:
            player = await enrol(tx, 1, PersonId(stage.platform, person.id), person.name, 0)
            await players.save(tx, [player._replace(points=100)])


async def sign_up(stage, entrants, **options):
    """An organiser who does not play, and the people who have joined."""
    organiser, people = stage.person("Olga"), [stage.person(name) for name in NAMES[:entrants]]
    await organiser.command("tournament", **options)
    if "room" in options:
        await open_rooms(stage, people)
    for person in people:
        await person.press("Join", board_of(stage))
    return organiser, people


async def begin(stage, entrants, **options):
    organiser, people = await sign_up(stage, entrants, **options)
    await organiser.press("Start", board_of(stage))
    return organiser, people


def members(t, team, people):
    ids = [entrant.seat.person and entrant.seat.person.id for entrant in t.teams.get(team, ())]
    return [person for person in people if person.id in ids]


async def in_play(stage, people, number=1):
    """The people of each match that has a table, as (home, away)."""
    t = await state(stage, number)
    playing = (pairing for pairing in t.pairings if pairing.table and not pairing.decision)
    return [tuple(members(t, team, people) for team in pairing.teams) for pairing in playing]


def hand_of(person):
    """In a private chat, the call itself becomes the hand."""
    held = person.hand()
    return held if cards_on(held) else next(filter(cards_on, reversed(person.sees())), held)


async def take_turns(people):
    """Whoever has a move on screen makes it. Returns whether anyone had."""
    moved = False
    for person in people:
        while choices := calls_on(hand := hand_of(person)) or playable(hand):
            await person.press(choices[0].label, hand)
            if hand_of(person) == hand:
                break
            moved = True
    return moved


async def answer_calls(people, answered):
    """Each taps "My hand" on any call that they have not answered yet."""
    for person in people:
        for seen in person.sees():
            called = person.id in seen.mentions or seen.private
            if (
                called
                and "🏆" in seen.text
                and seen.button("My hand")
                and (person.id, seen.id) not in answered
            ):
                answered.add((person.id, seen.id))
                await person.press("My hand", seen)


async def play_to_the_end(stage, people, number=1):
    answered = set()
    for _ in range(400):
        if (t := await state(stage, number)).over:
            return t
        await answer_calls(people, answered)
        if not await take_turns(people):
            await stage.advance(20)
    raise AssertionError(f"it did not end: {t.pairings}")


def made_up(count, format=Format.KNOCKOUT, names=NAMES, mode=Mode.HABANERO, stake=0):
    """A sign-up that is stored nowhere."""
    t = Tournament(7, 1, HOME, "en", None, format, Options(mode, mode.player_counts[0]), stake, 0)
    seats = (
        Seat(
            PersonId("bare", str(n)),
            names[n % len(names)],
            HOME,
            community=1,
            choices=Choices(alias="Mirlo 123"),
        )
        for n in range(count)
    )
    for number, seat in enumerate(seats, 1):
        t = signup.join(t, Entrant(number, seat, stake=stake))
    return t


def played(t, matches=1000, seed=0):
    """Started, and after this many matches with winners at random."""
    rng = Random(seed)
    t = signup.start(t, rng, signup.Permits()) if t.signing_up else t
    while t.running:
        if rounds.needs_pairing(t):
            t = (
                league.begin_round(t, START)
                if t.format is Format.LEAGUE
                else rounds.pair(t, swiss.next_round(t))
            )
        if (matches := matches - 1) < 0:
            break
        pairing, margin = (
            next(p for p in t.pairings if not p.decision),
            rng.choice((-1, 1)) * rng.randint(2, 90),
        )
        score = MatchScore(int(margin > 0), int(margin < 0), 60 + margin // 2, 60 + margin // 2 - margin)
        t = rounds.decide(t, pairing, Decision.PLAYED, pairing.teams[margin < 0], score)
    return t
