"""A community's rankings, of a day and of a month, and its daily post."""

from dataclasses import dataclass, replace

from bot.features.daily import result, wording
from bot.features.daily.field import DayField, date_of, month_of
from bot.features.daily.store import deals, rankings, tries
from bot.features.daily.store.rankings import Placed, Ranking, Slice
from bot.features.daily.verbs import DailyVerb
from bot.features.daily.wording import DailyPage
from bot.language.text import Text, bold, join, lines, paragraphs
from bot.language.words import Refused, Words
from bot.model.names import LEVEL_NAMES
from bot.model.people import PersonId
from bot.screens.terms import signed
from bot.store.database import Reader
from bot.ui.buttons import button_id
from bot.ui.rows import filled_rows, pager
from bot.ui.screen import Button, Screen, Tone
from render.scenes import TopRow, TopScene

PAGE = 5
_PODIUM = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@dataclass(frozen=True, slots=True)
class BoardRequest:
    community: int
    day: int  # for a month's board, any of its days
    page: int
    viewer: PersonId
    today: int
    can_post: bool  # in a chat that could have the daily post

    def button_id(self, to: DailyPage, slot: object) -> str:
        """`slot` tells apart two buttons that lead to the same page."""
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

    def row(place: str, name: str, margin: int, mine: bool = False) -> TopRow:
        note = signed(margin) if done or dealt.closed else ""  # it tells what the cards are worth
        return TopRow(place, name, wording.percent(w, field.share(margin)), note, mine)

    def person(placed: Placed) -> TopRow:
        return row(str(placed.place), placed.name, placed.figure, placed == ranking.own)

    listed = [(placed.figure, person(placed)) for placed in ranking.rows]
    if ranking.size <= PAGE - len(dealt.computers):  # so that the first of the day has company
        for level, margin in dealt.computers.items():
            listed.append((margin, row("–", w("Computer, {level}", level=w(LEVEL_NAMES[level])), margin)))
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

    def row(placed: Placed) -> TopRow:
        figure, days = w.number(placed.figure), wording.days(w, placed.days)
        return TopRow(str(placed.place), placed.name, figure, days, placed == ranking.own)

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


async def daily_post(db: Reader, w: Words, community: int, day: int) -> Screen | None:
    dealt = await deals.find(db, day)
    ranking = await rankings.of_day(db, day, Slice(community, 0, 0, _PODIUM))
    if dealt is None or not ranking.rows:
        return None
    field = await DayField.of(db, dealt)
    podium = (
        join(" · ", (f"{_MEDALS[p.place]} {p.name}", bold(wording.percent(w, field.share(p.figure)))))
        for p in ranking.rows
    )
    streaks = [
        f"🔥 {name} · {wording.days(w, days)}"
        for name, days in await rankings.streaks(db, community, day, _PODIUM)
    ]
    played = w.plural("{n} person here played it.", "{n} people here played it.", ranking.size)
    text = paragraphs(lines(bold("📅 " + wording.title(w, day)), played), lines(*podium), lines(*streaks))
    return Screen(text, buttons=((wording.play_button(w), wording.ranking_button(w, community, day)),))


def post_setting(w: Words, back: BoardRequest, *, here: bool, elsewhere: bool) -> Screen:
    if here:
        state = w("It is on, in this chat.")
    else:
        state = w("It is on, in another channel.") if elsewhere else w("It is off.")
    about = w(
        "One post a day, at 01:00 UTC, with yesterday's podium and streaks. None if nobody here played."
    )
    on = Button(
        w("Post in this chat"), button_id(DailyVerb.TODAY, DailyPage.POST, "on"), Tone.GREEN, not here
    )
    off = Button(
        w("Switch off"), button_id(DailyVerb.TODAY, DailyPage.POST, "off"), enabled=here or elsewhere
    )
    month = back.button(w("The month"), DailyPage.MONTH)
    return Screen(lines(bold("📣 " + w("Daily post")), about, state), buttons=((on, off), (month,)))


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
