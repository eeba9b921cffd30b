"""What a finished try scored. It names no card, so it is safe on any route."""

from bot.features.daily import wording
from bot.features.daily.field import DayField
from bot.features.daily.store.rankings import Ranking
from bot.features.daily.store.tries import Try
from bot.language.text import Text, join, lines
from bot.language.words import Words
from bot.model.names import LEVEL_NAMES
from bot.screens.terms import signed

_SQUARES = 5


def score_lines(w: Words, field: DayField, done: Try, ranking: Ranking) -> Text:
    assert done.margin is not None
    margin, computers = signed(done.margin), field.dealt.computers
    if not computers:
        return w.rich(
            "Margin *{margin}*. The computers are still playing this deal: see the ranking soon.",
            margin=margin,
        )
    share = wording.percent(w, field.share(done.margin, ranked=done.ranked))
    place, size = "", ranking.size + len(field.computers_among(ranking.size))
    if ranking.own:
        own = field.place_of(ranking.own, ranking.size)
        place = w("Place {place} of {size}.", place=w.number(own), size=w.number(size))
    return lines(
        join(
            " ",
            (
                w.rich("Margin *{margin}*: you beat *{share}* of the field.", margin=margin, share=share),
                place,
            ),
        ),
        "🤖 " + " · ".join(f"{w(LEVEL_NAMES[level])} {signed(m)}" for level, m in computers.items()),
        "" if done.ranked else w("Off the board: it was late, or its cards may have been seen."),
    )


def line_to_share(w: Words, field: DayField, done: Try, streak: int) -> str:
    """A line to paste into a chat. It leaves out the margin, which would tell what the cards are worth."""
    if done.margin is None or not done.ranked or not field.dealt.computers:
        return ""
    share = field.share(done.margin)
    filled = round(share * _SQUARES / 100)
    squares = "🟩" * filled + "⬜" * (_SQUARES - filled)
    line = f"Tute {wording.day_name(w, done.day)} {squares} {wording.percent(w, share)}"
    return line + (f" 🔥{streak}" if streak else "")


def sharing_lines(w: Words, field: DayField, done: Try, streak: int) -> Text:
    line = line_to_share(w, field, done, streak)
    lead = w("Streak: {days}. To share:", days=wording.days(w, streak)) if streak else w("To share:")
    return lines(lead, line) if line else ()
