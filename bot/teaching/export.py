"""A finished match as a file of hand records."""

import json

from bot.ask import Ask
from bot.screen import Document, Reply
from bot.tables.keeper import Keeper
from bot.tables.table import Phase
from bot.words import Refused
from engine.record import to_record


async def export(keeper: Keeper, ask: Ask) -> Reply:
    table = await keeper.get(ask.number(0), ask.caller.place.platform)
    if table.seat_of(ask.caller.person.id) is None:
        raise Refused("Only those who played at this table can see its cards.")
    # A record holds every card, so a hand that was broken off stays hidden like one in play.
    hands = [hand for hand in table.match.hands if hand.over] if table.match else []
    if table.phase is not Phase.OVER or not hands:
        raise Refused("Only a match that has been played can be exported.")
    name = f"tute-{table.id}.jsonl"
    records = "".join(json.dumps(to_record(hand)) + "\n" for hand in hands)
    notice = ask.w("Here is the record of the match: the deal and every move of each finished hand.")
    return Reply(notice=notice, document=Document(name, records.encode()))
