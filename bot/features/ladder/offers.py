"""The ladder's page, and the buttons that commit to a rung's stake."""

from typing import NamedTuple

from bot.features.ladder.verbs import LadderVerb
from bot.language.text import bold, lines
from bot.language.words import Refused, Words
from bot.ledger.ladder import RUNGS, expert_share, left_to_win, rung_of
from bot.ledger.store import ladder
from bot.ledger.store.ladder import Climber
from bot.model import terms
from bot.model.names import ROOM_NAMES, mode_name
from bot.model.options import Options
from bot.model.people import PersonId
from bot.model.rooms import Room
from bot.store import communities
from bot.store.database import Reader
from bot.ui.buttons import button_id
from bot.ui.screen import Button, Screen, Tone
from render.scenes.ladder import LadderScene, LadderStep


class Climb(NamedTuple):
    """Where someone stands on a community's ladder."""

    level: int
    chips: int
    rung: int  # the highest won
    winnings: int  # today
    staked: bool  # the community plays for chips

    def stake(self, room: Room) -> int:
        return room.terms.stake if self.staked else 0

    def is_open(self, room: Room) -> bool:
        return rung_of(room) <= self.rung + 1 or room.terms.level <= self.level

    def objection(self, room: Room) -> Refused | None:
        stake, below = self.stake(room), RUNGS[rung_of(room) - 2]

        def name(w: Words) -> str:
            return w(ROOM_NAMES[room])

        if not self.is_open(room):
            return Refused(
                "To climb to {room}, win a solo match in {below} with no hint, or reach level {level}.",
                room=name,
                below=lambda w: w(ROOM_NAMES[below]),
                level=room.terms.level,
            )
        if stake > self.chips:
            return Refused(
                "The stake in {room} is {stake} chips, and you have {held}.",
                room=name,
                stake=lambda w: w.number(stake),
                held=lambda w: w.number(self.chips),
            )
        if stake and not left_to_win(stake, self.winnings):
            return Refused(
                "You have won today's limit for {room}. Climb higher, or come back tomorrow.", room=name
            )
        return None


async def climb_of(db: Reader, community: int, person: PersonId, now: float) -> Climb:
    found = await ladder.climber(db, community, person, terms.day_of(now))
    points, chips, rung, winnings = found or Climber(0, terms.WELCOME_CHIPS, 0, 0)
    staked = (await communities.by_id(db, community)).chips
    return Climb(terms.level_at(points), chips, rung, winnings, staked)


def ladder_page(w: Words, climb: Climb, options: Options) -> Screen:
    room, stake = options.room, climb.stake(options.room)
    bargain = w(
        "The bank matches your stake. Leaving loses it, and so does a day with no move."
        " Today you can still win {n} chips here.",
        n=w.number(left_to_win(stake, climb.winnings)),
    )
    text = lines(
        bold(f"{rung_line(w, room)} · {mode_name(w, options.mode)}"),
        w("The expert makes {share}% of the computers' moves.", share=round(100 * expert_share(room))),
        bargain if stake else "",
    )
    game = (options.mode, options.players, options.hands, int(options.tute))
    label = w("Play for {n} chips", n=w.number(stake)) if stake else w("Play with no stake")
    play = Button(label, button_id(LadderVerb.LADDER_HAND, room, stake, 0, *game), Tone.GREEN)
    steps = tuple(
        LadderStep(
            cloth=rung.cloth,
            name=w(ROOM_NAMES[rung]),
            stake=w.number(climb.stake(rung)) if climb.stake(rung) else "",
            won=rung_of(rung) <= climb.rung,
            open=climb.is_open(rung),
            chosen=rung is room,
        )
        for rung in RUNGS
    )
    said = (
        " ".join(filter(None, (s.name, s.stake, "✓" if s.won else "" if s.open else "🔒"))) for s in steps
    )
    return Screen(text, LadderScene(w("The ladder"), steps), " · ".join(said), ((play,),))


def rung_line(w: Words, room: Room) -> str:
    return "🪜 " + w("Rung {n}: {room}", n=rung_of(room), room=w(ROOM_NAMES[room]))


def way_on(w: Words, climb: Climb, table: int, room: Room, *, again: bool) -> Button:
    """The same game as at that table."""
    stake, name = climb.stake(room), w(ROOM_NAMES[room])
    label = "🔁 " + w("{room} again", room=name) if again else "🪜 " + w("Up to {room}", room=name)
    price = " · " + w.plural("{n} chip", "{n} chips", stake) if stake else ""
    return Button(
        label + price,
        button_id(LadderVerb.LADDER_HAND, room, stake, table),
        Tone.PLAIN if again else Tone.BLUE,
    )
