"""A profile's last matches, each of which opens its review, and its wins in each game."""

from bot.features.boards.profile_page import ProfilePage, page_button
from bot.language.text import bold, join, lines
from bot.language.words import Words
from bot.ledger import wording
from bot.ledger.profiles import LISTED_GAMES, PastGame, ProfileQuery
from bot.ledger.store import boards, matches, players
from bot.ledger.store.boards import SOLO_WINS
from bot.ledger.store.matches import Settled
from bot.model.names import mode_name
from bot.model.people import shown_name, told_apart
from bot.model.table import OPEN_CLUB
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.database import Reader
from bot.ui.buttons import Verb, button_id
from bot.ui.reply import PageReply
from bot.ui.screen import Button, Screen, in_rows
from engine.modes import Mode
from render.scenes import TopRow, TopScene

_LETTERS = 30  # for a match's rivals together


async def last_matches(services: Services, request: Request, query: ProfileQuery) -> PageReply:
    w, ids = request.public_w, [player.id for player in query.players]
    settled = await matches.latest(services.db, ids, LISTED_GAMES)
    games = [
        PastGame(
            ended_at=past.match.ended_at,
            line=await _line(services.db, w, past, ids),
            review=await _review(services, request, past),
            private=past.match.community != query.here.community,
        )
        for past in settled
    ]
    games += (game for part in await services.features.profile_parts(w, query) for game in part.games)
    games = sorted(games, key=lambda game: -game.ended_at)[:LISTED_GAMES]
    reviews = [Button(f"🔎 {number}", game.review) for number, game in enumerate(games, 1) if game.review]
    text = lines(
        join(" · ", (bold(shown_name(query.here.name, _LETTERS // 2)), w("Last matches"))),
        *(join(" ", (bold(str(number)), game.line)) for number, game in enumerate(games, 1)),
        w("Tap a number to review it.") if reviews else "" if games else w("Nothing played yet."),
    )
    wins = [page_button(w("Wins by game"), query, ProfilePage.WINS)] if settled else []
    buttons = (*in_rows(reviews, 3), (page_button(w("‹ Back"), query), *wins))
    return PageReply(Screen(text, buttons=buttons), private=any(game.private for game in games))


async def _line(db: Reader, w: Words, settled: Settled, ids: list[int]) -> str:
    match, results = settled
    own, side = next(result for result in results if result.player in ids), match.rules.side
    names = await players.names(db, [result.player for result in results])
    by_seat = {result.seat: names.get(result.player) for result in results}
    rivals = {
        seat: by_seat.get(seat) or w("Someone") for seat in match.people if side(seat) != side(own.seat)
    }
    listed = w.listed(list(told_apart(rivals, _LETTERS // max(2, len(rivals))).values()))
    against = w("{mode} against {rivals}", mode=mode_name(w, match.mode), rivals=listed or w("computers"))
    change = "" if own.rating is None else " · " + wording.signed(w, own.rating_change)
    return f"{'✅' if own.won else '❌'} {against}{change}{' 🌍' * (match.community == OPEN_CLUB)}"


async def _review(services: Services, request: Request, settled: Settled) -> str:
    """The id of the button for a match's review, if it has a finished hand that the caller may see."""
    table = await services.tables.find(settled.match.table)
    if table is None or table.match is None:
        return ""
    watched = any(request.place.same_community(display.place) for display in table.displays)
    finished = [number for number, hand in enumerate(table.match.hands, 1) if hand.over and hand.tricks]
    may_see = watched or table.seat_of(request.who) is not None
    return button_id(Verb.REVIEW, table.id, finished[0]) if finished and may_see else ""


async def wins_by_game(db: Reader, w: Words, query: ProfileQuery) -> Screen:
    career = await boards.career(db, [player.id for player in query.players])
    played = sorted((mode for mode in Mode if mode in career), key=lambda mode: -career[mode].matches)
    tallies = [(mode_name(w, mode), career[mode]) for mode in played]
    tallies += [(w("Against computers"), career[SOLO_WINS])] if SOLO_WINS in career else []
    rows = tuple(TopRow("", name, wording.out_of(w, *tally)) for name, tally in tallies)
    name = shown_name(query.here.name)
    scene = TopScene(w("Wins"), name, rows, empty=w("Nothing played yet."))
    alt = "\n".join(f"{row.name} · {row.figure}" for row in rows) or scene.empty
    back = page_button(w("‹ Back"), query, ProfilePage.HISTORY)
    return Screen(join(" · ", (bold(name), w("Wins by game"))), scene, alt, ((back,),))
