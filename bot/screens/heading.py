"""The line that says which table a message is about."""

from bot.language.text import Text
from bot.language.words import Words
from bot.model.names import mode_name
from bot.model.views import TableView


def heading(w: Words, table: TableView) -> Text:
    return w.rich("*{mode}* · table {number}", mode=mode_name(w, table.options.mode), number=table.id)
