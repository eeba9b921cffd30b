"""Which tables a command may mean."""

from bot.features.play.table_pages import Purpose, which_table
from bot.language.words import Refused
from bot.model.table import Table
from bot.routing.request import Request
from bot.tables.tables import Tables
from bot.tables.viewing import table_view
from bot.tables.waiting import awaited
from bot.ui.reply import PageReply


async def tables_of_caller(tables: Tables, request: Request, purpose: Purpose) -> list[Table]:
    """The caller's tables in this chat, or anywhere if it is private. Those that await them come first."""
    who, place = request.who, request.place
    theirs = await tables.live_with(who)
    # A tournament seats people in threads and private chats that they did not choose, and may not find.
    in_reach = [
        table
        for table in theirs
        if place in table.places or place.private or (purpose is Purpose.HAND and table.kind.assigns_chats)
    ]
    if not in_reach:
        if any(not table.kind.guided and not table.has_left(who) for table in theirs):
            raise Refused("You are not at a table in this chat. Ask in your table's chat, or in private.")
        raise Refused("You are not at a table in this chat.")
    staying = [table for table in in_reach if not table.has_left(who)] or in_reach[:1]
    # A lesson that was dropped must not stand between them and their game: `learn` brings it back.
    staying = [table for table in staying if not table.kind.guided] or staying
    return sorted(staying, key=lambda table: (awaited(table) != who, place not in table.places))


def ask_which(request: Request, purpose: Purpose, theirs: list[Table], page: int = 0) -> PageReply:
    return PageReply(
        which_table(request.w, purpose, [table_view(table, request.who) for table in theirs], page)
    )
