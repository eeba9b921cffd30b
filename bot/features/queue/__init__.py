"""The queue, which finds opponents in any chat, and refusing to meet someone there."""

from bot.features.queue.avoid_screens import QueueTables
from bot.features.queue.avoiding import Avoiding
from bot.features.queue.handlers import Queueing
from bot.features.queue.model import QUEUE
from bot.features.queue.verbs import QueueVerb
from bot.language.words import mark
from bot.model.people import PersonId
from bot.routing.commands import MODE, PACE, Command
from bot.routing.feature import Feature
from bot.routing.request import Request
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.store import avoided
from bot.store.database import Transaction
from bot.ui.buttons import Verb

COMMANDS = (Command(mark("find"), mark("Find opponents in any chat"), (MODE, PACE)),)


def feature(services: Services) -> Feature:
    queueing, avoiding = Queueing(services), Avoiding(services)

    async def erase(tx: Transaction, person: PersonId) -> None:
        await queueing.queue.erase(tx, person)
        await avoided.erase(tx, person)

    async def may_queue(request: Request) -> bool:
        return await services.gate.may_play(services.db, request.who, request.community.id, outside=True)

    return Feature(
        shortcuts=(
            Shortcut("find", mark("Find opponents"), Section.PLAY, offered=may_queue, takes_mode=True),
        ),
        commands={"find": queueing.find},
        buttons={
            QueueVerb.FIND: queueing.press,
            QueueVerb.FIND_HAND: queueing.press,
            QueueVerb.FIND_APART: queueing.press,
            QueueVerb.AVOID: avoiding.avoid,
            QueueVerb.AVOIDED: avoiding.page,
            Verb.AVOIDED_APART: avoiding.page,
        },
        kinds={QUEUE: QueueTables()},
        bulletins=queueing.queue.calls.bulletin_kinds(),
        stop_waiting=queueing.leave,
        erase=erase,
        move=lambda tx, move: move.rows(tx, "tickets", has_channel=True),
        sweep=lambda tx, now: queueing.queue.sweep(tx),
        resume=queueing.queue.resume,
    )
