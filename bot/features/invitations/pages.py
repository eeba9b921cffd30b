"""The page of a lobby's invitation."""

from hashlib import blake2s

from bot.features.invitations.verbs import InvitationVerb
from bot.language.text import bold, lines, paragraphs
from bot.language.words import Words
from bot.model.codes import written
from bot.model.names import mode_name
from bot.model.people import PersonId, shown_name
from bot.model.table import Table
from bot.routing.directions import Directions, how_to_join
from bot.screens.naming import name_buttons, name_in_use
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone


def guests_of(table: Table) -> dict[str, int]:
    """The chairs of those who are not in the host's chat, by a tag that follows the person."""
    home = next((seat.place for seat in table.taken if seat.person == table.host), None)
    return {
        blake2s(f"{table.code}:{seat.person}".encode(), digest_size=2).hexdigest(): number
        for number, seat in enumerate(table.seats)
        if seat and seat.person and seat.place != home
    }


def invitation_page(w: Words, table: Table, reader: PersonId, directions: Directions) -> Screen:
    """An invitation that can be forwarded whole."""
    assert table.code is not None
    own = next(seat for seat in table.taken if seat.person == reader)
    text = paragraphs(
        lines(
            bold(w("Play cards with me: {game}!", game=mode_name(w, table.options.mode))),
            w.rich("The table's code is *{code}*.", code=written(table.code)),
        ),
        how_to_join(w, table.code, directions, first=reader.platform),
        w("Forward this message to whoever should come."),
        name_in_use(w, own.choices.use_name, own.outside_name),
    )
    to_table = Button(w("Go to my table"), button_id(Verb.HAND, table.id), Tone.BLUE)
    rows = [(to_table,), name_buttons(w, own.choices.use_name, InvitationVerb.GUEST, table.id, "name")]
    for tag, number in guests_of(table).items() if reader == table.host else ():
        guest = table.seats[number]
        assert guest is not None
        label = w("Remove {name}", name=shown_name(table.name_for(guest, reader), 16))
        rows.append((Button(label, button_id(InvitationVerb.GUEST, table.id, "remove", tag), Tone.RED),))
    return Screen(text, buttons=tuple(rows))


def code_help_page(w: Words) -> Screen:
    how = w("Send me the invitation's code, such as ABCD-EFGH, in private, or give it to my “join” command.")
    return Screen(lines(bold(w("Have you been invited?")), how))
