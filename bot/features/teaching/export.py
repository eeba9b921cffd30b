"""A finished match as a file of hand records."""

import json

from bot.language.words import Refused
from bot.model.people import PersonId
from bot.model.progress import Phase
from bot.model.table import Table
from bot.ui.screen import Document
from engine.record import to_record


def export(table: Table, person: PersonId) -> Document:
    if table.seat_of(person) is None:
        raise Refused("Only those who played at this table can see its cards.")
    # A record holds every card, so a hand that was broken off stays hidden like one in play.
    hands = [hand for hand in table.match.hands if hand.over] if table.match else []
    if table.phase is not Phase.OVER or not hands:
        raise Refused("Only a match that has been played can be exported.")
    name = f"tute-{table.id}.jsonl"
    records = "".join(json.dumps(to_record(hand)) + "\n" for hand in hands)
    return Document(name, records.encode())
