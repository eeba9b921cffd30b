"""A community's rankings, of a day and of a month."""

from dataclasses import dataclass, replace

from bot.features.daily import result, wording
from bot.features.daily.field import DayField, date_of, month_of
from bot.features.daily.store import deals, rankings, tries
from bot.features.daily.store.rankings import Placed, Ranking, Slice
from bot.features.daily.verbs import DailyVerb
from bot.features.daily.wording import DailyPage
from bot.language.text import Text, bold, lines, paragraphs
from bot.language.words import Refused, Words
from bot.model.names import LEVEL_NAMES
from bot.model.people import PersonId, told_apart
from bot.screens.terms import signed
from bot.store.database import Reader
from bot.ui.buttons import button_id
from bot.ui.rows import filled_rows, pager
from bot.ui.screen import Button, Screen
from render.scenes import TopRow, TopScene

PAGE = 5


@dataclass(frozen=True, slots=True)
class BoardRequest:
    community: int
    day: int  # for a month's board, any of its days
    page: int
    viewer: PersonId
    today: int
    can_post: bool  # a moderator asks, in a chat that could have the daily post

    def button_id(self, to: DailyPage, slot: object) -> str:
        """The id of a button to a ranking. `slot` tells apart two that lead to the same page."""
        return button_id(DailyVerb.TODAY, to, self.community, self.day, self.page, slot)

    def button(self, label: str, to: DailyPage) -> Button:
        return Button(label, self.button_id(to, "b"))


async def day_board(db: Reader, w: Words, asked: BoardRequest) -> Screen:
    dealt = await deals.find(db, asked.day) if asked.day <= asked.today else None
    if dealt is None:
        raise Refused("I have no ranking for that day. They are kept for a month.")
    field, me = await DayField.of(db, dealt), await tries.regular(db, asked.viewer)
    own = await tries.since(db, asked.viewer, asked.day)
    done = mine if (mine := own.get(asked.day)) and mine.margin is not None else None
    ranking = await rankings.of_day(db, asked.day, _slice(asked, me.id if me else 0))

    names = _names(ranking)

    def row(place: int, name: str, margin: int, mine: bool = False) -> TopRow:
        note = signed(margin) if done or dealt.closed else ""  # it tells what the cards are worth
        return TopRow(str(place), name, wording.percent(w, field.share(margin)), note, mine)

    def person(placed: Placed) -> TopRow:
        return row(
            field.place_of(placed, ranking.size), names[placed.player], placed.figure, placed == ranking.own
        )

    listed = [(placed.figure, person(placed)) for placed in ranking.rows]
    computers = field.computers_among(ranking.size) if not asked.page else {}
    margins = [*computers.values(), *(placed.figure for placed in ranking.rows)]
    for level, margin in computers.items():
        place = 1 + sum(other > margin for other in margins)
        listed.append((margin, row(place, w("Computer, {level}", level=w(LEVEL_NAMES[level])), margin)))
    rows = tuple(row for _, row in sorted(listed, key=lambda entry: -entry[0]))
    below = person(ranking.own) if ranking.own and ranking.own not in ranking.rows else None
    subtitle = w("Share beaten, in a field of {n}", n=w.number(field.size))
    scene = TopScene(
        wording.title(w, asked.day), subtitle, rows, below, w("Nobody here has finished it yet.")
    )

    text: Text = bold("📅 " + scene.title)
    if done and me:
        scored = lines(text, result.score_lines(w, field, done, ranking))
        text = paragraphs(scored, result.sharing_lines(w, field, done, me.streak_to(asked.day)))
    month = replace(asked, page=0).button(w("The month"), DailyPage.MONTH)
    played = asked.today in own and own[asked.today].margin is not None
    ways = (month, *([wording.review_button(w, done.table)] if done else []))
    last = (*([] if played else [wording.play_button(w)]), *_post_button(w, asked))
    return Screen(
        text, scene, _in_words(scene), filled_rows(_pager(asked, DailyPage.DAY, ranking), ways, last)
    )


async def month_board(db: Reader, w: Words, asked: BoardRequest) -> Screen:
    month, me = month_of(asked.day), await tries.regular(db, asked.viewer)
    live = [dealt for dealt in await deals.still_open(db) if month_of(dealt.day) == month]
    shares = {dealt.day: (await DayField.of(db, dealt)).shares for dealt in live}
    ranking = await rankings.of_month(db, month, shares, _slice(asked, me.id if me else 0))

    names = _names(ranking)

    def row(placed: Placed) -> TopRow:
        figure, days = w.number(placed.figure), wording.days(w, placed.days)
        place = str(placed.place) if placed.figure else "–"  # no medal for beating nobody
        return TopRow(place, names[placed.player], figure, days, placed == ranking.own)

    scene = TopScene(
        wording.month_name(w, asked.day),
        w("The daily deal's month"),
        tuple(map(row, ranking.rows)),
        row(ranking.own) if ranking.own and ranking.own not in ranking.rows else None,
        w("Nobody here has played that month."),
    )
    text = lines(
        bold("📅 " + scene.title), w("Each day adds the share of the field that you beat, from 0 to 100.")
    )
    if month == month_of(asked.today):
        other = replace(asked, day=asked.today - date_of(asked.today).day, page=0)
    else:
        other = replace(asked, day=asked.today, page=0)
    ways = [other.button(wording.month_name(w, other.day), DailyPage.MONTH)]
    if await deals.find(db, asked.today):
        ways.insert(0, replace(asked, day=asked.today, page=0).button(w("Today"), DailyPage.DAY))
    return Screen(text, scene, _in_words(scene), filled_rows(_pager(asked, DailyPage.MONTH, ranking), ways))


def _names(ranking: Ranking) -> dict[int, str]:
    shown = (*ranking.rows, *filter(None, [ranking.own]))
    return told_apart(dict(sorted((placed.player, placed.name) for placed in shown)))


def _slice(asked: BoardRequest, player: int) -> Slice:
    return Slice(asked.community, player, asked.page * PAGE, PAGE)


def _post_button(w: Words, asked: BoardRequest) -> list[Button]:
    button = Button("📣 " + w("Daily post"), button_id(DailyVerb.TODAY, DailyPage.POST, "ask"))
    return [button] if asked.can_post else []


def _pager(asked: BoardRequest, board: DailyPage, ranking: Ranking) -> tuple[Button, ...]:
    last = max(0, ranking.size - 1) // PAGE
    turns = pager(asked.page, last, lambda page, slot: replace(asked, page=page).button_id(board, slot))
    return turns if last or asked.page else ()


def _in_words(scene: TopScene) -> str:
    # "#4" and not "4.", which Discord would take for a list and renumber.
    said = (
        " · ".join(filter(None, (f"#{row.place} {row.name}".removeprefix("#– "), row.figure, row.note)))
        for row in (*scene.rows, *([scene.own] if scene.own else []))
    )
    return "\n".join((scene.subtitle, *said)) if scene.rows else scene.empty
