"""The page of a lobby's invitation."""

from hashlib import blake2s

from bot.language.text import lines, paragraphs
from bot.language.words import Words
from bot.model.codes import written
from bot.model.names import mode_name
from bot.model.people import PersonId, shown_name
from bot.model.table import Seat, Table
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


def invitation_page(w: Words, table: Table, reader: PersonId, link: str | None) -> Screen:
    assert table.code is not None
    code, own = written(table.code), next(seat for seat in table.taken if seat.person == reader)
    game = mode_name(w, table.options.mode)
    to_forward = lines(
        w(
            "Play cards with me ({game})! Give the bot's “join” command this code: {code}",
            game=game,
            code=code,
        ),
        w("On Telegram, just tap {link}", link=link) if link else "",
    )
    text = paragraphs(
        lines(
            w.rich("*Invitation to table {number}: {code}*", number=table.id, code=code),
            w("It works from any chat that I am in. Forward this:"),
        ),
        to_forward,
        name_in_use(w, own),
    )
    rows = [name_buttons(w, own.choices.use_name, Verb.GUEST, table.id, "name")]
    for tag, number in guests_of(table).items() if reader == table.host else ():
        guest = table.seats[number]
        assert guest is not None
        label = w("Remove {name}", name=shown_name(table.name_for(guest, reader), 16))
        rows.append((Button(label, button_id(Verb.GUEST, table.id, "remove", tag), Tone.RED),))
    return Screen(text, buttons=tuple(rows))


def name_in_use(w: Words, seat: Seat) -> str:
    if seat.choices.use_name is None:
        return w(
            "May people in other chats see your name? Until you say, you are {alias}.",
            alias=seat.outside_name,
        )
    return w("People in other chats see you as {name}.", name=seat.outside_name)


def name_buttons(w: Words, use_name: bool | None, verb: Verb, *arguments: object) -> tuple[Button, ...]:
    return tuple(
        Button(label, button_id(verb, *arguments, word), Tone.BLUE if use_name is answer else Tone.PLAIN)
        for label, word, answer in ((w("Use my name"), "yes", True), (w("Use an alias"), "no", False))
    )
