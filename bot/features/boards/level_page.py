"""A profile's page of XP, rooms and chips, which belong to one community."""

from bot.features.boards.profile_page import NONE, ProfilePage, page_button
from bot.language.text import bold, lines, plain
from bot.language.words import Words
from bot.ledger import wording
from bot.ledger.ladder import room_below
from bot.ledger.profiles import ProfileQuery
from bot.ledger.store import players
from bot.ledger.store.players import Player
from bot.model import terms
from bot.model.names import ROOM_NAMES
from bot.model.people import shown_name
from bot.model.rooms import Room
from bot.store.communities import Community
from bot.store.database import Reader
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
from render.scenes import ProfileScene


async def level(
    db: Reader, w: Words, community: Community, query: ProfileQuery, staked: int, *, claim: bool
) -> Screen:
    """Build the page. With `claim`, it offers today's chips."""
    player, partner = query.here, await players.best_partner(db, query.here.id)
    number = terms.level_at(player.points)
    ceiling = terms.points_for(number + 1)
    figures = (
        *([(w("Chips"), w.number(player.chips))] if community.chips else []),
        (w("Streak"), w.number(player.streak)),
        (w("Best streak"), w.number(player.best_streak)),
        (w("Forties"), w.number(player.forties)),
        ("Tutes", w.number(player.tutes)),
        (w("Best partner"), shown_name(partner.name) if partner else NONE),
    )
    scene = ProfileScene(
        cloth=player.open_rooms[-1].cloth,
        name=player.name,
        level=wording.level(w, number),
        progress=terms.level_progress(player.points),
        progress_label=f"{w.number(player.points)} / {wording.xp(w, ceiling)}",
        rooms=tuple((room.cloth, w(ROOM_NAMES[room]), room in player.open_rooms) for room in Room),
        figures=figures,
    )
    text = lines(
        bold(shown_name(player.name)),
        _next_room(w, player),
        w("{chips} at stake", chips=wording.chips(w, staked)) if staked else "",
    )
    alt = lines(
        f"{scene.level} · {scene.progress_label}",
        w("Rooms: {rooms}", rooms=", ".join(name for _, name, is_open in scene.rooms if is_open)),
        *(w("{names}: {figure}", names=label, figure=figure) for label, figure in figures),
    )
    claim_id = button_id(Verb.PROFILE, 0, ProfilePage.CLAIM)
    offer = [Button("🪙 +" + wording.chips(w, terms.DAILY_CHIPS), claim_id, Tone.GREEN)] if claim else []
    return Screen(text, scene, plain(alt), ((page_button(w("‹ Back"), query), *offer),))


def _next_room(w: Words, player: Player) -> str:
    locked = next((room for room in Room if room not in player.open_rooms), None)
    if locked is None:
        return ""
    return w(
        "🔒 {room} opens in {xp}, or with a solo win in {below}.",
        room=w(ROOM_NAMES[locked]),
        xp=wording.xp(w, terms.points_for(locked.terms.level) - player.points),
        below=w(ROOM_NAMES[room_below(locked)]),
    )
