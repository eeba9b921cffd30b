"""A finished match as a file of hand records."""

import json

from bot.handlers.request import Request
from bot.language.words import Refused
from bot.model.table import Phase
from bot.tables.tables import Tables
from bot.ui.screen import Document, Reply
from engine.record import to_record


async def export(tables: Tables, request: Request) -> Reply:
    table = await tables.get(request.number(0), request.caller.place.platform)
    if table.seat_of(request.caller.person.id) is None:
        raise Refused("Only those who played at this table can see its cards.")
    # A record holds every card, so a hand that was broken off stays hidden like one in play.
    hands = [hand for hand in table.match.hands if hand.over] if table.match else []
    if table.phase is not Phase.OVER or not hands:
        raise Refused("Only a match that has been played can be exported.")
    name = f"tute-{table.id}.jsonl"
    records = "".join(json.dumps(to_record(hand)) + "\n" for hand in hands)
    notice = request.w("Here is the record of the match: the deal and every move of each finished hand.")
    return Reply(notice=notice, document=Document(name, records.encode()))
