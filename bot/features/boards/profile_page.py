"""The front of a profile: rating, wins and the daily streak."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from bot.features.boards.selection import leaderboard_button
from bot.language.text import Text, bold, join, lines, plain
from bot.language.words import Words
from bot.ledger import wording
from bot.ledger.profiles import ProfilePart, ProfileQuery
from bot.ledger.ratings import PROVISIONAL_MATCHES, rated_matches, skill_of
from bot.ledger.store import boards, matches
from bot.ledger.store.boards import SOLO_WINS, WHOLE_SEASON, Leaderboard, Measure, Tally
from bot.ledger.store.players import Player
from bot.model.people import shown_name, told_apart
from bot.model.table import OPEN_CLUB
from bot.store import communities
from bot.store.database import Reader
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, in_rows
from render.scenes import ProfileScene

NONE = "–"
_PLOTTED = 60
_MARKED = 10
_RIVAL_LETTERS = 12


class ProfilePage(StrEnum):
    """The pages of a profile, as the second argument of a button names them."""

    HISTORY = "record"
    WINS = "wins"
    LEVEL = "level"
    CLAIM = "claim"  # today's chips, on the page of the level


class _Rating(NamedTuple):
    player: Player
    season: int
    figure: int
    place: int | None  # None while it is provisional, or off the board

    @property
    def matches_to_settle(self) -> int:
        return max(0, PROVISIONAL_MATCHES - self.player.rated)


def page_button(label: str, query: ProfileQuery, *page: ProfilePage) -> Button:
    """A button to a page of this profile, or with no page to its front."""
    return Button(label, button_id(Verb.PROFILE, query.here.id, *page))


async def front(
    db: Reader, w: Words, query: ProfileQuery, parts: Sequence[ProfilePart], viewer: Player | None
) -> Screen:
    """A profile's first page. `viewer` is the standing of whoever looks, if it is someone else's."""
    here, ids = query.here, [player.id for player in query.players]
    ratings = await _ratings(db, query)
    career = await boards.career(db, ids)
    wins = Tally(*map(sum, zip(*(career.get(m, Tally()) for m in (Measure.WINS, SOLO_WINS)), strict=True)))
    recent = tuple(
        result.won
        for _, results in reversed(await matches.latest(db, ids, _MARKED))
        for result in results
        if result.player in ids
    )
    played = bool(recent) or any(part.games for part in parts)
    plot = await _plot(db, ratings[0]) if ratings else ()
    third = next((part.figure for part in parts if part.figure), (w("Streak"), w.number(here.streak)))
    scene = ProfileScene(
        cloth=here.open_rooms[-1].cloth,
        name=here.name,
        figures=(
            _rating_figure(w, ratings),
            (w("Wins"), wording.out_of(w, *wins) if recent else NONE),
            third,
        ),
        ratings=plot,
        ratings_label=_rating_label(w, ratings[0]) if ratings else w("Not rated yet"),
        recent=recent,
    )
    text = lines(
        bold(shown_name(here.name)),
        "" if played or any(any(part.won_and_lost) for part in parts) else w("Nothing played yet."),
        " · ".join(part.note for part in parts if part.note),
        *(_open_club_line(w, rating) for rating in ratings[1:] if rating.player.community == OPEN_CLUB),
        *(part.line for part in parts),
        await _head_to_head(db, w, viewer, here, parts) if viewer else "",
    )
    has_chips = (await communities.by_id(db, here.community)).chips
    buttons = (
        *([page_button(w("Last matches"), query, ProfilePage.HISTORY)] if played else []),
        page_button(w("Level and chips") if has_chips else w("Level"), query, ProfilePage.LEVEL),
        *(part.button for part in parts if part.button),
        leaderboard_button(w("Leaderboard")),
    )
    return Screen(text, scene, _in_words(w, scene, ratings), in_rows(buttons, 2))


async def _ratings(db: Reader, query: ProfileQuery) -> list[_Rating]:
    """The person's ratings: this community's first, then those with most matches behind them."""
    found = []
    for player in sorted(query.players, key=lambda player: (player is not query.here, -player.rated)):
        season = (await communities.by_id(db, player.community)).season
        if rated_matches(player, season):
            board = Leaderboard(player.community, season, WHOLE_SEASON, Measure.RATING)
            standing = await boards.standing(db, board, player.id)
            place = standing.place if standing and not standing.entry.provisional else None
            found.append(_Rating(player, season, skill_of(player, season).rating, place))
    return found


async def _plot(db: Reader, rating: _Rating) -> tuple[int, ...]:
    """The rating's history, counted back from today's so that a voided result leaves no jump."""
    changes = await matches.rating_changes(db, rating.player.id, rating.season, _PLOTTED - 1)
    return tuple(accumulate(reversed(changes), sub, initial=rating.figure))[::-1]


def _rating_figure(w: Words, ratings: Sequence[_Rating]) -> tuple[str, str]:
    if not ratings:
        return w("Rating"), NONE
    rating = ratings[0]
    if rating.matches_to_settle:
        return w("provisional").capitalize(), str(rating.figure)
    return w("Rating") + (f" · #{rating.place}" if rating.place else ""), str(rating.figure)


def _rating_label(w: Words, rating: _Rating) -> str:
    return w("Rating in the open club") if rating.player.community == OPEN_CLUB else w("Rating")


def _standing(w: Words, rating: _Rating) -> str:
    if left := rating.matches_to_settle:
        return w.plural("provisional for {n} more match", "provisional for {n} more matches", left)
    return f"#{rating.place}" if rating.place else ""


def _open_club_line(w: Words, rating: _Rating) -> Text:
    place = w("provisional") if rating.matches_to_settle else _standing(w, rating)
    return join(" · ", (w.rich("🌍 Open club: *{n}*", n=rating.figure), place))


async def _head_to_head(
    db: Reader, w: Words, me: Player, other: Player, parts: Sequence[ProfilePart]
) -> Text:
    met = await matches.between(db, me.id, other.id)
    tallies = [(met.wins, met.losses, met.against), *(part.won_and_lost for part in parts)]
    wins, losses, games = map(sum, zip(*tallies, strict=True))
    mine, theirs = told_apart({0: me.name, 1: other.name}, _RIVAL_LETTERS).values()
    if games:
        score = w.rich(
            "⚔️ {one} *{wins}*, {other} *{losses}*", one=mine, wins=wins, other=theirs, losses=losses
        )
        against = join(" · ", (score, w.plural("{n} match", "{n} matches", games)))
    else:
        against = w.rich("⚔️ No match against {name} yet", name=mine)
    together = w.rich("🤝 Won together: *{wins}*", wins=wording.out_of(w, met.won_together, met.together))
    return lines(against, together if met.together else "")


def _in_words(w: Words, scene: ProfileScene, ratings: Sequence[_Rating]) -> str:
    figures = [w("{names}: {figure}", names=label, figure=figure) for label, figure in scene.figures[1:]]
    marks = f"{w('Last matches')} {''.join('✅' if won else '❌' for won in scene.recent)}" * bool(
        scene.recent
    )
    if not ratings:
        return plain(lines(scene.ratings_label, *figures, marks))
    rating = w("{names}: {figure}", names=scene.ratings_label, figure=ratings[0].figure)
    plot = w(
        "The rating went from {first} to {last}, between {low} and {high}.",
        first=scene.ratings[0],
        last=scene.ratings[-1],
        low=min(scene.ratings),
        high=max(scene.ratings),
    )
    return plain(lines(join(" · ", (rating, _standing(w, ratings[0]))), *figures, plot, marks))
