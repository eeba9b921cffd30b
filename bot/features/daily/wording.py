"""The daily deal's figures and buttons, as its pages write them."""

from enum import StrEnum

from babel.dates import format_skeleton

from bot.features.daily.field import date_of
from bot.features.daily.verbs import DailyVerb
from bot.language.words import Words
from bot.ui.buttons import button_id
from bot.ui.screen import Button, Tone

RESUME = "resume"


class DailyPage(StrEnum):
    """The daily deal's pages, as the first argument of a button names them."""

    DAY = "day"  # then the community, a day and a page
    MONTH = "month"  # the same
    REVIEW = "why"  # a table and a page
    POST = "post"
    REMINDER = "remind"


def day_name(w: Words, day: int) -> str:
    return format_skeleton("MMMd", date_of(day), locale=w.language)


def month_name(w: Words, day: int) -> str:
    return format_skeleton("yMMMM", date_of(day), locale=w.language).capitalize()


def title(w: Words, day: int) -> str:
    return w("Daily deal · {date}", date=day_name(w, day))


def percent(w: Words, share: int) -> str:
    return w("{share}%", share=share)


def days(w: Words, n: int) -> str:
    return w.plural("{n} day", "{n} days", n)


def play_button(w: Words) -> Button:
    return Button("🃏 " + w("Today's deal"), button_id(DailyVerb.TODAY_HAND, "new"), Tone.GREEN)


def resume_button(w: Words) -> Button:
    """A button to yesterday's try if that is unfinished, and else to today's."""
    return Button("🃏 " + w("Go on playing"), button_id(DailyVerb.TODAY_HAND, RESUME), Tone.GREEN)


def ranking_button(w: Words, community: int, day: int) -> Button:
    return Button(w("Ranking"), button_id(DailyVerb.TODAY_APART, DailyPage.DAY, community, day, 0))


def review_button(w: Words, table: int) -> Button:
    return Button(w("Review"), button_id(DailyVerb.TODAY_APART, DailyPage.REVIEW, table, 0))
