"""A profile's second page: wins in each game, and the last matches."""

from bot.language.text import Text, bold, join, lines, plain
from bot.language.words import Words
from bot.ledger import wording
from bot.ledger.store import boards, matches
from bot.ledger.store.boards import SOLO_WINS
from bot.ledger.store.matches import Past
from bot.ledger.store.players import Player
from bot.model.names import mode_name
from bot.model.people import shown_name
from bot.store.database import Reader
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen
from engine.modes import Mode
from render.scenes import TopRow, TopScene

_TOLD = 4
_LETTERS = 30  # for a match's rivals together


async def record(db: Reader, w: Words, player: Player) -> Screen:
    career, latest = await boards.career(db, player.id), await matches.latest(db, player.id, _TOLD)
    played = sorted((mode for mode in Mode if mode in career), key=lambda mode: -career[mode].matches)
    tallies = [(mode_name(w, mode), career[mode]) for mode in played]
    tallies += [(w("Against computers"), career[SOLO_WINS])] if SOLO_WINS in career else []
    rows = tuple(TopRow("", name, wording.out_of(w, *tally)) for name, tally in tallies)
    scene = TopScene(w("Wins"), plain(wording.streak(w, player)), rows, empty=w("No matches here yet."))
    title = join(" · ", (bold(shown_name(player.name, _LETTERS // 2)), w("Last matches")))
    alt = "\n".join((f"{scene.title} · {scene.subtitle}", *(f"{row.name} · {row.figure}" for row in rows)))
    back = Button(w("‹ Back"), button_id(Verb.PROFILE, player.id))
    return Screen(lines(title, *(_past(w, past) for past in latest)), scene, alt, ((back,),))


def _past(w: Words, past: Past) -> Text:
    room = _LETTERS // max(2, len(past.rivals))
    rivals = w.listed([w("Someone") if name is None else shown_name(name, room) for name in past.rivals])
    against = w("{mode} against {rivals}", mode=mode_name(w, past.mode), rivals=rivals or w("computers"))
    change = "" if past.rating_change is None else wording.signed(w, past.rating_change)
    return join(" · ", (f"{'✅' if past.won else '❌'} {against}", change))
