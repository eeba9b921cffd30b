"""The rules pages, the guided lesson, hints and reviews."""

from functools import partial

from bot.features.teaching import store
from bot.features.teaching.hints import Hints
from bot.features.teaching.lesson.handlers import Lessons
from bot.features.teaching.lesson.table import LESSON, LessonRules, note_taught
from bot.features.teaching.reviews import accuracy, tips
from bot.features.teaching.reviews.handlers import Reviews
from bot.features.teaching.reviews.second_try import SECOND_TRY, SecondTryRules
from bot.features.teaching.rulebook.handlers import Rulebook
from bot.features.teaching.verbs import TeachingVerb
from bot.language.words import mark
from bot.routing.commands import MODE, Command, Option
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.ui.buttons import Verb

GAME = Option(mark("mode"), mark("Which game to explain"), MODE.choices)

COMMANDS = (
    Command(mark("learn"), mark("Learn by playing one short, guided hand"), (GAME,)),
    Command(mark("rules"), mark("How to play, with pictures"), (GAME,)),
)


def feature(services: Services) -> Feature:
    rulebook, lessons, reviews = Rulebook(services.tables), Lessons(services), Reviews(services)
    return Feature(
        shortcuts=(
            Shortcut("learn", mark("Teach me"), Section.PLAY, takes_mode=True),
            Shortcut("rules", mark("Rules"), takes_mode=True, asks_mode=True),
        ),
        commands={"rules": rulebook.open, "learn": lessons.introduce},
        buttons={
            Verb.OPEN_RULES: rulebook.open,
            Verb.TABLE_RULES: rulebook.of_table,
            TeachingVerb.RULES: rulebook.turn_page,
            Verb.LESSON_HAND: lessons.press,
            Verb.LESSON_APART: lessons.introduce,
            TeachingVerb.OTHER_LESSON: lessons.other_game,
            TeachingVerb.BEGIN_LESSON: lessons.begin,
            Verb.HINT: Hints(services).give,
            Verb.REVIEW: reviews.open,
            TeachingVerb.REVIEW_STEP: reviews.turn_page,
            TeachingVerb.TRY_AGAIN: reviews.try_again,
            Verb.EXPORT: reviews.export,
            TeachingVerb.TIP: tips.open_tip,
        },
        kinds={
            LESSON: LessonRules(services.db, services.tables),
            SECOND_TRY: SecondTryRules(services.tables),
        },
        on_table_end=note_taught,
        profile=partial(accuracy.on_profile, services.db),
        erase=store.erase,
    )
