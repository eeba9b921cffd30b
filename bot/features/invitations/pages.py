"""An invitation to a table, and the page that says what to do with one."""

from bot.language.text import bold, lines, paragraphs
from bot.language.words import Words
from bot.model.codes import written
from bot.model.names import mode_name
from bot.model.table import Table
from bot.routing.directions import Directions, how_to_join
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone


def invitation_page(w: Words, table: Table, directions: Directions, platform: str) -> Screen:
    """An invitation that can be forwarded whole."""
    assert table.code is not None
    text = paragraphs(
        lines(
            bold(w("Play cards with me: {game}!", game=mode_name(w, table.options.mode))),
            w.rich("The table's code is *{code}*.", code=written(table.code)),
        ),
        how_to_join(w, table.code, directions, first=platform),
        w("Forward this message to whoever should come."),
    )
    return Screen(text, buttons=((Button(w("Go to my table"), button_id(Verb.HAND, table.id), Tone.BLUE),),))


def code_help_page(w: Words) -> Screen:
    how = w("Send me the invitation's code, such as ABCD-EFGH, in private, or give it to my “join” command.")
    return Screen(lines(bold(w("Have you been invited?")), how))
