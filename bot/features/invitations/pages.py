"""The page of a lobby's invitation."""

from hashlib import blake2s

from bot.features.invitations.verbs import InvitationVerb
from bot.language.text import paragraphs
from bot.language.words import Words
from bot.model.codes import written
from bot.model.names import mode_name
from bot.model.people import PersonId, shown_name
from bot.model.table import Table
from bot.screens.inviting import to_forward
from bot.screens.naming import name_buttons, name_in_use
from bot.ui.buttons import Links, button_id
from bot.ui.screen import Button, Screen, Tone


def guests_of(table: Table) -> dict[str, int]:
    """The chairs of those who are not in the host's chat, by a tag that follows the person."""
    home = next((seat.place for seat in table.taken if seat.person == table.host), None)
    return {
        blake2s(f"{table.code}:{seat.person}".encode(), digest_size=2).hexdigest(): number
        for number, seat in enumerate(table.seats)
        if seat and seat.person and seat.place != home
    }


def invitation_page(w: Words, table: Table, reader: PersonId, links: Links) -> Screen:
    assert table.code is not None
    code, own = written(table.code), next(seat for seat in table.taken if seat.person == reader)
    game = mode_name(w, table.options.mode)
    sentence = w(
        "Play cards with me ({game})! Give the bot's “join” command this code: {code}", game=game, code=code
    )
    head = w.rich("*Invitation to table {number}: {code}*", number=table.id, code=code)
    text = paragraphs(
        to_forward(w, head, sentence, table.code, links),
        name_in_use(w, own.choices.use_name, own.outside_name),
    )
    rows = [name_buttons(w, own.choices.use_name, InvitationVerb.GUEST, table.id, "name")]
    for tag, number in guests_of(table).items() if reader == table.host else ():
        guest = table.seats[number]
        assert guest is not None
        label = w("Remove {name}", name=shown_name(table.name_for(guest, reader), 16))
        rows.append((Button(label, button_id(InvitationVerb.GUEST, table.id, "remove", tag), Tone.RED),))
    return Screen(text, buttons=tuple(rows))
