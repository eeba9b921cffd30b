"""A player's card."""

from dataclasses import dataclass

from bot.language.text import Text, bold, join, lines, paragraphs
from bot.language.words import Words
from bot.model.names import MODE_NAMES, ROOM_NAMES
from bot.model.people import shown_name
from bot.model.rooms import Room
from bot.standings import terms, wording
from bot.standings.ratings import NEWCOMER, PROVISIONAL_MATCHES, rated_matches
from bot.standings.top import Wanted
from bot.store.communities import Community
from bot.store.database import Reader
from bot.store.standings import boards, chips, matches, players
from bot.store.standings.boards import SOLO_WINS, WHOLE_SEASON, Leaderboard, Measure, Standing, Tally
from bot.store.standings.matches import Past
from bot.store.standings.players import Partner, Player
from bot.ui.screen import Screen
from render.scenes import ProfileScene

_PLOTTED = 60
_MARKED = 10
_TOLD = 3
_NONE = "–"


@dataclass(frozen=True, slots=True)
class _Record:
    player: Player
    rating: Standing | None
    ratings: list[int]
    career: dict[str, Tally]
    partner: Partner | None
    latest: list[Past]
    staked: int


async def profile(db: Reader, w: Words, community: Community, me: Player) -> Screen:
    season = community.season
    ratings = await matches.ratings(db, me.id, season, _PLOTTED)
    if 0 < rated_matches(me, season) < _PLOTTED:
        ratings.insert(0, NEWCOMER.rating)
    record = _Record(
        player=me,
        rating=await boards.standing(
            db, Leaderboard(community.id, season, WHOLE_SEASON, Measure.RATING), me.id
        ),
        ratings=ratings,
        career=await boards.career(db, me.id),
        partner=await players.best_partner(db, me.id),
        latest=await matches.latest(db, me.id, _MARKED),
        staked=await chips.at_stake(db, me.id),
    )
    text = paragraphs(
        lines(_level(w, me), _rooms(w, me), _chips(w, record) if community.chips else "", _rating(w, record)),
        _feats(w, record),
        lines(bold(w("Last matches")), *(_past(w, past) for past in record.latest[:_TOLD]))
        if record.latest
        else "",
    )
    leaderboard = Wanted().button(w("Leaderboard"), "b")
    return Screen(text, _scene(w, community, record), _alt(w, record), ((leaderboard,),))


def _alt(w: Words, record: _Record) -> str:
    """What the picture adds to the text."""
    said = [f"{shown_name(record.player.name)} · {w('Level {n}', n=terms.level_at(record.player.points))}"]
    if ratings := record.ratings:
        plot = w(
            "The rating went from {first} to {last}, between {low} and {high}.",
            first=ratings[0],
            last=ratings[-1],
            low=min(ratings),
            high=max(ratings),
        )
        said.append(plot)
    if record.latest:
        marks = "".join("✅" if past.won else "❌" for past in reversed(record.latest))
        said.append(f"{w('Last matches')} {marks}")
    return "\n".join(said)


def _level(w: Words, player: Player) -> Text:
    level = terms.level_at(player.points)
    return lines(
        join(" · ", (bold(shown_name(player.name)), w("Level {n}", n=level))),
        w(
            "{points}, {more} more for level {n}",
            points=wording.points(w, player.points),
            more=w.number(terms.points_for(level + 1) - player.points),
            n=level + 1,
        ),
    )


def _rooms(w: Words, player: Player) -> str:
    opened = terms.open_rooms(player.points)
    said = w("Rooms: {rooms}", rooms=", ".join(w(ROOM_NAMES[room]) for room in opened))
    if locked := next((room for room in Room if room not in opened), None):
        said += " · 🔒 " + w("{room} at level {n}", room=w(ROOM_NAMES[locked]), n=locked.terms.level)
    return said


def _chips(w: Words, record: _Record) -> Text:
    held = w.rich("Chips: *{n}*", n=w.number(record.player.chips))
    return join(" · ", (held, w("{n} more at stake", n=w.number(record.staked)) if record.staked else ""))


def _rating(w: Words, record: _Record) -> Text:
    if record.rating is None:
        return w.rich("Rating: none yet")
    entry = record.rating.entry
    said = w.rich("Rating: *{n}*", n=entry.figure)
    if entry.provisional:
        left = PROVISIONAL_MATCHES - entry.matches
        return join(
            " · ",
            (said, w.plural("provisional for {n} more match", "provisional for {n} more matches", left)),
        )
    return join(" · ", (said, f"#{record.rating.place}"))


def _feats(w: Words, record: _Record) -> Text:
    if not record.latest:
        return w.rich("No matches yet.")
    player, career, partner = record.player, record.career, record.partner
    by_mode = (
        f"{w(label)} {wording.out_of(w, *career[mode])}"
        for mode, label in MODE_NAMES.items()
        if mode in career
    )
    said: list[str | Text] = []
    if Measure.WINS in career:
        said += w.rich("Wins: *{wins}*", wins=wording.out_of(w, *career[Measure.WINS])), " · ".join(by_mode)
    if SOLO_WINS in career:
        said.append(w.rich("Against computers: *{wins}*", wins=wording.out_of(w, *career[SOLO_WINS])))
    said.append(w.rich("Streak: *{n}* (best {best})", n=player.streak, best=player.best_streak))
    said.append(
        w.rich(
            "Forties: *{forties}* · Tutes: *{tutes}*",
            forties=w.number(player.forties),
            tutes=w.number(player.tutes),
        )
    )
    if partner:
        together = wording.out_of(w, partner.wins, partner.matches)
        said.append(w.rich("Best partner: *{name}* ({wins})", name=shown_name(partner.name), wins=together))
    return lines(*said)


def _past(w: Words, past: Past) -> str:
    rivals = w.listed([w("Someone") if name is None else shown_name(name, 14) for name in past.rivals])
    parts = (
        w("{mode} against {rivals}", mode=w(MODE_NAMES[past.mode]), rivals=rivals or w("computers")),
        "" if past.rating_change is None else wording.signed(w, past.rating_change),
    )
    return ("✅ " if past.won else "❌ ") + " · ".join(filter(None, parts))


def _scene(w: Words, community: Community, record: _Record) -> ProfileScene:
    player, rating, career = record.player, record.rating, record.career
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
            (w("Best partner"), shown_name(record.partner.name) if record.partner else _NONE),
        ),
        ratings=tuple(record.ratings),
        ratings_label=w("Rating") if record.ratings else w("Play against another person to get a rating."),
        recent=tuple(past.won for past in reversed(record.latest)),
    )
