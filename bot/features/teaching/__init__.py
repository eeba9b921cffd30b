"""The rules pages, hints, reviews and exports."""

from bot.features.teaching.guided.table import LESSON, LessonRules
from bot.features.teaching.handlers import Teaching
from bot.features.teaching.learning import Learning
from bot.features.teaching.verbs import TeachingVerb
from bot.language.words import mark
from bot.model.progress import Ending
from bot.model.table import Table
from bot.routing.commands import MODE, Command, Option
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.store import people
from bot.store.database import Transaction
from bot.ui.buttons import Verb

RULES_OF = Option(mark("mode"), mark("Which game to explain"), MODE.choices)

COMMANDS = (
    Command(mark("learn"), mark("Learn by playing one short, guided hand")),
    Command(mark("rules"), mark("How to play, with pictures"), (RULES_OF,)),
)


async def _note_lesson(tx: Transaction, table: Table) -> None:
    if table.kind == LESSON and table.ending is Ending.PLAYED:
        for person in table.attending:
            await people.note_taught(tx, person)


def feature(services: Services) -> Feature:
    teaching, learning = Teaching(services), Learning(services)
    return Feature(
        shortcuts=(
            Shortcut("learn", mark("Teach me"), Section.PLAY),
            Shortcut("rules", mark("Rules"), takes_mode=True, asks_mode=True),
        ),
        commands={"rules": teaching.rules_command, "learn": learning.learn},
        buttons={
            TeachingVerb.RULES: teaching.turn_page,
            Verb.OPEN_RULES: teaching.open_rules,
            Verb.TABLE_RULES: teaching.table_rules,
            Verb.HINT: teaching.hint,
            Verb.REVIEW: lambda request: teaching.review(request, 0),
            TeachingVerb.REVIEW_STEP: lambda request: teaching.review(request, request.number(2)),
            Verb.EXPORT: teaching.export,
            Verb.LESSON_HAND: learning.press,
            Verb.LESSON_APART: learning.learn,
        },
        on_table_end=_note_lesson,
        kinds={LESSON: LessonRules(services.tables)},
    )
