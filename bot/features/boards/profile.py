"""A player's card."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.boards.top_buttons import leaderboard_button
from bot.language.text import Text, bold, join, lines, plain
from bot.language.words import Words
from bot.ledger import wording
from bot.ledger.ratings import NEWCOMER, PROVISIONAL_MATCHES, rated_matches
from bot.ledger.store import boards, chips, matches, players
from bot.ledger.store.boards import SOLO_WINS, WHOLE_SEASON, Leaderboard, Measure, Standing, Tally
from bot.ledger.store.players import Partner, Player
from bot.model import terms
from bot.model.names import ROOM_NAMES
from bot.model.people import shown_name
from bot.model.rooms import Room
from bot.store.communities import Community
from bot.store.database import Reader
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen
from render.scenes import ProfileScene

RECORD = "record"  # a profile's second page

_PLOTTED = 60
_MARKED = 10
_NONE = "–"
_RIVAL_LETTERS = 12


@dataclass(frozen=True, slots=True)
class _Figures:
    player: Player
    rating: Standing | None
    ratings: list[int]
    career: dict[str, Tally]
    partner: Partner | None
    recent: tuple[bool, ...]  # won or not, oldest first


async def profile(
    db: Reader, w: Words, community: Community, player: Player, notes: Sequence[str | Text], held: int = 0
) -> Screen:
    """`notes` are lines that depend on who asks, or on other features. `held` are chips that those hold."""
    season = community.season
    ratings = await matches.ratings(db, player.id, season, _PLOTTED)
    if 0 < rated_matches(player, season) < _PLOTTED:
        ratings.insert(0, NEWCOMER.rating)
    figures = _Figures(
        player=player,
        rating=await _rating_of(db, community, player),
        ratings=ratings,
        career=await boards.career(db, player.id),
        partner=await players.best_partner(db, player.id),
        recent=await matches.outcomes(db, player.id, _MARKED),
    )
    staked = await chips.at_stake(db, player.id) + held
    text = lines(
        bold(shown_name(player.name)),
        _next_step(w, player) if figures.recent else w("No matches here yet."),
        w("{chips} at stake", chips=wording.chips(w, staked)) if staked else "",
        *notes,
    )
    record = [Button(w("Results"), button_id(Verb.PROFILE, player.id, RECORD))] if figures.recent else []
    buttons = ((*record, leaderboard_button(w("Leaderboard"))),)
    return Screen(text, _scene(w, community, figures), _in_words(w, community, figures), buttons)


async def open_club_rating(db: Reader, w: Words, club: Community, player: Player) -> Text:
    standing = await _rating_of(db, club, player)
    if standing is None:
        return ()
    place = w("provisional") if standing.entry.provisional else f"#{standing.place}"
    return join(" · ", (w.rich("🌍 Open club: *{n}*", n=standing.entry.figure), place))


async def head_to_head(db: Reader, w: Words, me: Player, other: Player) -> Text:
    met = await matches.between(db, me.id, other.id)
    mine, theirs = (shown_name(player.name, _RIVAL_LETTERS) for player in (me, other))
    if met.against:
        score = w.rich(
            "⚔️ {one} *{wins}*, {other} *{losses}*", one=mine, wins=met.wins, other=theirs, losses=met.losses
        )
        against = join(" · ", (score, w.plural("{n} match", "{n} matches", met.against)))
    else:
        against = w.rich("⚔️ No match against {name} yet", name=mine)
    together = w.rich("🤝 Won together: *{wins}*", wins=wording.out_of(w, met.won_together, met.together))
    return lines(against, together if met.together else "")


async def _rating_of(db: Reader, community: Community, player: Player) -> Standing | None:
    board = Leaderboard(community.id, community.season, WHOLE_SEASON, Measure.RATING)
    return await boards.standing(db, board, player.id)


def _next_step(w: Words, player: Player) -> str:
    locked = next((room for room in Room if room not in terms.open_rooms(player.points)), None)
    if locked is None:
        return ""
    short = terms.points_for(locked.terms.level) - player.points
    return w("🔒 {room} opens in {points}", room=w(ROOM_NAMES[locked]), points=wording.points(w, short))


def _in_words(w: Words, community: Community, figures: _Figures) -> str:
    player, career, ratings = figures.player, figures.career, figures.ratings
    level = terms.level_at(player.points)
    progress = w(
        "{points}, {more} more for level {n}",
        points=wording.points(w, player.points),
        more=w.number(terms.points_for(level + 1) - player.points),
        n=level + 1,
    )
    said: list[str | Text] = [
        f"{w('Level {n}', n=level)} · {progress}",
        _rating(w, figures.rating),
        w.rich("Chips: *{n}*", n=w.number(player.chips)) if community.chips else "",
        w("Rooms: {rooms}", rooms=", ".join(w(ROOM_NAMES[room]) for room in terms.open_rooms(player.points))),
    ]
    if Measure.WINS in career:
        said.append(w.rich("Wins: *{wins}*", wins=wording.out_of(w, *career[Measure.WINS])))
    if SOLO_WINS in career:
        said.append(w.rich("Against computers: *{wins}*", wins=wording.out_of(w, *career[SOLO_WINS])))
    if figures.recent:
        said.append(wording.streak(w, player))
        said.append(
            w.rich(
                "Forties: *{forties}* · Tutes: *{tutes}*",
                forties=w.number(player.forties),
                tutes=w.number(player.tutes),
            )
        )
    if partner := figures.partner:
        together = wording.out_of(w, partner.wins, partner.matches)
        said.append(w.rich("Best partner: *{name}* ({wins})", name=shown_name(partner.name), wins=together))
    if ratings:
        plot = w(
            "The rating went from {first} to {last}, between {low} and {high}.",
            first=ratings[0],
            last=ratings[-1],
            low=min(ratings),
            high=max(ratings),
        )
        said.append(plot)
    if figures.recent:
        said.append(f"{w('Last matches')} {''.join('✅' if won else '❌' for won in figures.recent)}")
    return plain(lines(*said))


def _rating(w: Words, rating: Standing | None) -> Text:
    if rating is None:
        return w.rich("Rating: none yet")
    said = w.rich("Rating: *{n}*", n=rating.entry.figure)
    if not rating.entry.provisional:
        return join(" · ", (said, f"#{rating.place}"))
    left = PROVISIONAL_MATCHES - rating.entry.matches
    return join(
        " · ", (said, w.plural("provisional for {n} more match", "provisional for {n} more matches", left))
    )


def _scene(w: Words, community: Community, figures: _Figures) -> ProfileScene:
    player, rating, career = figures.player, figures.rating, figures.career
    level, opened = terms.level_at(player.points), terms.open_rooms(player.points)
    floor, ceiling = terms.points_for(level), terms.points_for(level + 1)
    if rating is None:
        rated = (w("Rating"), _NONE)
    else:
        label = (
            w("provisional").capitalize() if rating.entry.provisional else f"{w('Rating')} · #{rating.place}"
        )
        rated = (label, str(rating.entry.figure))
    solo = (w("Against computers"), wording.out_of(w, *career.get(SOLO_WINS, Tally())))
    wins = (w("Wins"), wording.out_of(w, *career.get(Measure.WINS, Tally())))
    only_solo = SOLO_WINS in career and Measure.WINS not in career
    if community.chips:
        middle = ((w("Chips"), w.number(player.chips)), solo if only_solo else wins)
    else:
        middle = (wins, solo)
    return ProfileScene(
        cloth=opened[-1].cloth,
        name=player.name,
        level=w("Level {n}", n=level),
        progress=(player.points - floor) / (ceiling - floor),
        progress_label=f"{w.number(player.points)} / {wording.points(w, ceiling)}",
        rooms=tuple((room.cloth, w(ROOM_NAMES[room]), room in opened) for room in Room),
        figures=(
            rated,
            *middle,
            (w("Streak"), w.number(player.streak)),
            (w("Forties · Tutes"), f"{w.number(player.forties)} · {w.number(player.tutes)}"),
            (w("Best partner"), shown_name(figures.partner.name) if figures.partner else _NONE),
        ),
        ratings=tuple(figures.ratings),
        ratings_label=w("Rating") if figures.ratings else w("Play against another person to get a rating."),
        recent=figures.recent,
    )
