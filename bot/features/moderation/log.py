"""The log of what moderators and hosts have done."""

from babel.dates import format_skeleton

from bot.features.moderation import store
from bot.features.moderation.store import LogAct, LogEntry
from bot.features.moderation.verbs import Tool, last_row
from bot.language.text import bold, lines, paragraphs
from bot.language.words import mark
from bot.language.zones import local_time
from bot.model.people import PersonId
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.database import Transaction
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Screen

_ON_A_PAGE = 6
_TOLD = {
    LogAct.BAR: mark("{name} barred {other}."),
    LogAct.UNBAR: mark("{name} lifted the bar on {other}."),
    LogAct.VOID: mark("{name} voided the result of table {number}."),
    LogAct.REMOVE: mark("{name} removed {other} from table {number}."),
    LogAct.APPOINT: mark("{name} let {other} open tournaments."),
    LogAct.DISMISS: mark("{name} stopped {other} opening tournaments."),
    LogAct.ANYONE_ORGANISES: mark("{name} let anyone open tournaments."),
    LogAct.FEW_ORGANISE: mark("{name} kept tournaments to moderators."),
    LogAct.ADD_CHANNEL: mark("{name} let me play in {channel}."),
    LogAct.DROP_CHANNEL: mark("{name} kept me out of {channel}."),
    LogAct.ALL_CHANNELS: mark("{name} let me play everywhere."),
}


class Log:
    def __init__(self, services: Services) -> None:
        self._db, self._clock = services.db, services.clock

    async def record(
        self,
        tx: Transaction,
        request: Request,
        act: LogAct,
        other: PersonId | None = None,
        subject: str = "",
        table: int | None = None,
    ) -> int:
        """Record the caller's act, and return the entry's id."""
        who, now = request.caller.person, self._clock.now()
        return await store.record(
            tx, LogEntry(request.community.id, now, act, who.id, who.name, other, subject, table)
        )

    async def note_removals(self, tx: Transaction, before: Table | None, after: Table) -> None:
        """Record, in the host's community, whom they have just removed from a lobby."""
        if before is None or before.removed == after.removed:
            return
        host = next((seat for seat in before.taken if seat.person and seat.person == before.host), None)
        if host is None or host.place is None or host.place.private:
            return
        for seat in before.taken:
            if seat.person in after.removed:
                # A guest's own name would stay here after they had gone back to their alias.
                name = seat.name if seat.community == host.community else seat.choices.alias
                removal = (LogAct.REMOVE, host.person, host.name, seat.person, name, after.id)
                await store.record(tx, LogEntry(host.community, self._clock.now(), *removal))

    async def page(self, request: Request) -> Reply:
        w, page = request.w, request.number(2)
        found = await store.entries(self._db, request.community.id, page * _ON_A_PAGE, _ON_A_PAGE + 1)
        told = (
            f"{day_and_time(request, entry.at)} · "
            + w(
                _TOLD[entry.act],
                name=entry.name or w("Someone"),
                other=entry.subject or w("Someone"),
                channel=entry.subject or w("a topic"),
                number=entry.table,
            )
            for entry in found[:_ON_A_PAGE]
        )
        text = paragraphs(
            bold(w("The last {n} days", n=store.LOG_DAYS)), lines(*told) or w("Nothing has been done.")
        )
        return PageReply(Screen(text, buttons=(last_row(request, Tool.LOG, page, len(found) > _ON_A_PAGE),)))


def day_and_time(request: Request, moment: float) -> str:
    """A moment on the community's clocks."""
    zone = request.community.zone
    local = local_time(moment, zone)
    day = format_skeleton("MMMd", local, tzinfo=local.tzinfo, locale=request.w.language)
    return f"{day} {local:%H:%M}{'' if zone else ' UTC'}"
