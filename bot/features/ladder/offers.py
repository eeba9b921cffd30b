"""The ladder's page, and the buttons that commit to a rung's stake."""

from typing import NamedTuple

from bot.features.ladder.verbs import LadderVerb
from bot.language.text import bold, lines
from bot.language.words import Refused, Words
from bot.ledger import wording
from bot.ledger.ladder import RUNGS, left_to_win, room_below, rung_of, win_pays
from bot.ledger.ledger import newcomer
from bot.ledger.store import players
from bot.ledger.store.players import Player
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


def expert_share(room: Room) -> float:
    """The share of the computers' moves that the expert makes in a room. `normal` makes the others."""
    return RUNGS.index(room) / (len(RUNGS) - 1)


class Climb(NamedTuple):
    """Where someone stands on a community's ladder."""

    player: Player
    winnings: int  # today
    staked: bool  # the community plays for chips

    def stake(self, room: Room) -> int:
        return room.terms.stake if self.staked else 0

    @property
    def playable_rooms(self) -> list[Room]:
        """The rooms above Passport that they can play now."""
        return [room for room in RUNGS[1:] if self.objection(room) is None]

    def objection(self, room: Room) -> Refused | None:
        """Why they can't play that rung now, if they can't."""
        stake = self.stake(room)

        def name(w: Words) -> str:
            return w(ROOM_NAMES[room])

        if room not in self.player.open_rooms:
            return Refused(
                "To climb to {room}, win a solo match in {below} with no hint, or reach level {level}.",
                room=name,
                below=lambda w: w(ROOM_NAMES[room_below(room)]),
                level=room.terms.level,
            )
        if stake > self.player.chips:
            return Refused(
                "The stake in {room} is {stake} chips, and you have {held}.",
                room=name,
                stake=lambda w: w.number(stake),
                held=lambda w: w.number(self.player.chips),
            )
        if stake and not left_to_win(stake, self.winnings):
            return Refused(
                "You have won today's limit for {room}. Climb higher, or come back tomorrow.", room=name
            )
        return None


async def climb_of(db: Reader, community: int, person: PersonId, now: float) -> Climb:
    player = await players.find(db, community, person) or newcomer(community, "")
    staked = (await communities.by_id(db, community)).chips
    return Climb(player, player.winnings_on(terms.day_of(now)), staked)


def ladder_page(w: Words, climb: Climb, options: Options) -> Screen:
    room, stake = options.room, climb.stake(options.room)
    text = lines(
        bold(f"{rung_line(w, room)} · {mode_name(w, options.mode)}"),
        w("The expert makes {share}% of the computers' moves.", share=round(100 * expert_share(room))),
        _bargain(w, options, stake, climb.winnings) if stake else "",
    )
    game = (options.mode, options.players, options.hands, int(options.tute))
    label = w("Play for {n} chips", n=w.number(stake)) if stake else w("Play with no stake")
    play = Button(label, button_id(LadderVerb.LADDER_HAND, room, stake, 0, *game), Tone.GREEN)
    steps = tuple(
        LadderStep(
            cloth=rung.cloth,
            name=w(ROOM_NAMES[rung]),
            stake=w.number(climb.stake(rung)) if climb.stake(rung) else "",
            won=rung_of(rung) <= climb.player.rung,
            open=rung in climb.player.open_rooms,
            chosen=rung is room,
        )
        for rung in RUNGS
    )
    said = (
        " ".join(filter(None, (s.name, s.stake, "✓" if s.won else "" if s.open else "🔒"))) for s in steps
    )
    return Screen(text, LadderScene(w("The ladder"), steps), " · ".join(said), ((play,),))


def _bargain(w: Words, options: Options, stake: int, winnings: int) -> str:
    pays, most = (win_pays(options.rules, stake, winnings, winners) for winners in (None, 1))
    prize = wording.chips(w, pays)
    alone_pays_more = options.rules.middle_loses and most > pays
    win = (
        w("A win pays at least {chips}.", chips=prize)
        if alone_pays_more
        else w("A win pays {chips}.", chips=prize)
    )
    return win + " " + w("Leaving loses your stake, and so does a day with no move.")


def rung_line(w: Words, room: Room) -> str:
    return "🪜 " + w("Rung {n}: {room}", n=rung_of(room), room=w(ROOM_NAMES[room]))


def next_match_button(w: Words, climb: Climb, table: int, room: Room, *, again: bool) -> Button:
    """A button that plays that table's game in this room."""
    stake, name = climb.stake(room), w(ROOM_NAMES[room])
    label = "🔁 " + w("{room} again", room=name) if again else "🪜 " + w("Up to {room}", room=name)
    price = " · " + wording.chips(w, stake) if stake else ""
    return Button(
        label + price,
        button_id(LadderVerb.LADDER_HAND, room, stake, table),
        Tone.PLAIN if again else Tone.BLUE,
    )
