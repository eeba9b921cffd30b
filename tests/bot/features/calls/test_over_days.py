"""Games over days: calls, reminders, cards that play themselves, and set phrases."""

import pytest

from bot.delivery.surface import NoPermission, TransientFault, Unreachable
from bot.model.names import card_sign
from bot.model.people import Place
from bot.model.phrases import Phrase
from bot.runtime.clock import DAY, HOUR
from bot.tables.viewing import table_view
from bot.ui.buttons import Verb
from engine.cards import Card
from engine.hand import legal_actions
from tests.rigs.across import THERE, alone, calls_to, far, gather, page, play_until, tap, turn_of
from tests.rigs.bare import private_chat
from tests.rigs.play import cards_on, move, seat, start
from tests.rigs.watching import stored

SLOW = {"mode": "habanero", "pace": "slow"}


def said(messages, words):
    return [seen for seen in messages if words in seen.text]


def leads(person):
    return lambda table: turn_of(person)(table) and not table.match.hand.trick


def forced_for(person):
    return lambda table: turn_of(person)(table) and len(legal_actions(table.match.hand)) == 1


async def ask_for_reminders(person):
    await person.command("me")
    await person.press("Remind me", page(person))


async def choose(person, card):
    return await person.press(card_sign(card), person.hand())


async def test_a_full_lobby_calls_those_who_waited_and_anyone_seated_starts_it(stage):
    people = ana, bea, cruz = stage.person("Ana"), await alone(stage, "Bea"), await alone(stage, "Cruz")
    await gather(ana, bea, start=False, mode="cabron", players=3)
    assert "Only the host" in await tap(bea, Verb.START, 1, 0)
    await cruz.command("join", code=(await stored(stage)).code)
    [call] = said(stage.public(), "Table 1 is full")
    assert call.mentions == (ana.id,)
    assert not calls_to(stage, cruz)
    assert "Only the host" in await tap(stage.person("Dani"), Verb.START, 1, 0)
    await bea.press("Start", calls_to(stage, bea)[0])
    assert all(cards_on(person.hand()) for person in people)
    assert not said(stage.public(), "Table 1 is full")


async def test_a_fast_table_in_one_chat_makes_no_call(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    await stage.advance(80)
    await ana.command("leave")
    await ana.press("Rematch")
    assert not await stage.club.db.read("SELECT * FROM sqlite_sequence WHERE name = 'bulletins' AND seq > 0")


@pytest.mark.slow
async def test_the_end_and_the_rematch_of_a_slow_match_are_told_in_every_chat(stage):
    ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea"), await alone(stage, "Cruz")
    await gather(ana, bea, cruz, mode="cabron", players=3, pace="slow")
    await play_until(stage, [ana, bea, cruz], lambda table: table.ending)
    await ana.press("Rematch", ana.hand())
    for news in ("is over", "A rematch"):
        assert [seen.mentions for seen in said(stage.public(THERE), news)] == [(bea.id,)]
        assert [seen.mentions for seen in said(calls_to(stage, cruz), news)] == [()]
    assert not said(stage.public(), "A rematch")
    assert "Ana" not in " ".join(seen.text for seen in (*stage.public(THERE), *calls_to(stage, cruz)))
    await cruz.press("See the result")
    assert cruz.hand().button("Rematch")
    await cruz.press("Rematch", cruz.hand())
    assert not said(calls_to(stage, cruz), "A rematch") and said(stage.public(THERE), "A rematch")
    await ana.command("leave")
    await cruz.command("leave")
    assert not said(stage.public(THERE), "A rematch")


async def test_a_player_is_reminded_once_at_four_fifths_of_their_time_through_a_restart(stage):
    people = ana, _ = await start(stage, 2, **SLOW)
    await play_until(stage, people, turn_of(ana))
    await stage.advance(10 * HOUR)
    await stage.restart(downtime=DAY)
    await stage.advance(0.8 * DAY - 10 * HOUR - 1)
    assert not said(stage.ever_public(), "hours are left")
    await stage.advance(2)
    await stage.restart()
    await stage.advance(4 * HOUR)
    assert [seen.mentions for seen in said(stage.ever_public(), "hours are left")] == [(ana.id,)]
    assert not calls_to(stage, ana)
    await stage.advance(0.8 * HOUR)
    assert (await stored(stage)).taken[0].misses == 1
    assert not said(stage.public(), "hours are left")


@pytest.mark.slow
async def test_a_private_chat_is_told_of_each_slow_turn_and_of_a_fast_one_only_if_not_watching(stage):
    ana, bea, cruz = stage.person("Ana"), await alone(stage, "Bea"), await alone(stage, "Cruz")
    await gather(ana, bea, **SLOW)
    await play_until(stage, [ana, bea], leads(ana))
    assert not calls_to(stage, bea)
    await play_until(stage, [ana], turn_of(bea))
    assert ["your turn" in seen.text for seen in calls_to(stage, bea)] == [True]

    dani = stage.person("Dani")
    await gather(dani, cruz, mode="habanero")
    calls = []
    for _ in range(3):
        await play_until(stage, [dani], turn_of(cruz), table=2)
        await stage.advance(20)
        calls.append(len(said(calls_to(stage, cruz), "your turn")))
        await move(cruz)
    assert calls == [1, 0, 0]


async def test_reminders_come_in_private_for_those_who_ask_and_one_tap_stops_them(stage):
    people = ana, bea = await start(stage, 2, **SLOW)
    await play_until(stage, people, leads(bea))
    await ask_for_reminders(ana)
    await play_until(stage, [bea], turn_of(ana))
    hello, turn = calls_to(stage, ana)
    await stage.advance(0.81 * DAY)
    hello, reminder = calls_to(stage, ana)
    assert ("are on" in hello.text, "your turn" in turn.text, "are left" in reminder.text) == (True,) * 3
    assert not said(stage.public(), "are left")
    await ana.in_private().press("Stop reminders", reminder)
    await play_until(stage, people, lambda table: table.step > 12)
    assert calls_to(stage, ana) == [hello]
    assert not calls_to(stage, bea)


async def test_a_refused_reminder_turns_them_off_goes_to_the_table_and_is_owned_up_to(stage):
    people = ana, _ = await start(stage, 2, **SLOW)
    await ask_for_reminders(ana)
    await play_until(stage, people, turn_of(ana))
    stage.place_faults[private_chat(*ana.caller.person.id)] = Unreachable()
    await stage.advance(0.81 * DAY)
    assert said(stage.public(), "are left")
    assert "reminders are off" in await ana.command("hand")
    assert await ana.command("hand") == ""
    assert not await stage.club.db.read("SELECT * FROM reminders")


async def test_a_refusal_that_passes_leaves_reminders_on_and_the_call_arrives_late(stage):
    people = ana, _ = await start(stage, 2, **SLOW)
    await ask_for_reminders(ana)
    await play_until(stage, people, turn_of(ana))
    stage.place_faults[private_chat(*ana.caller.person.id)] = NoPermission()
    await stage.advance(0.81 * DAY)
    assert len(said(stage.ever_public(), "are left")) == 1
    stage.place_faults.clear()
    await stage.advance(HOUR)
    assert said(calls_to(stage, ana), "are left")
    assert await ana.command("hand") == ""


@pytest.mark.parametrize("moved_by", ["a card chosen ahead", "the clock", "hand"])
async def test_whoever_takes_a_trick_is_called_to_lead_unless_they_played_by_hand(stage, moved_by):
    people = await alone(stage, "Ana"), await alone(stage, "Bea")
    await gather(*people, **SLOW)
    table = await stored(stage)
    hand, leader, second = table.match.hand, people[table.turn], people[1 - table.turn]
    # A rich plain card, which even the computer will trump.
    lead = max(
        (card for card in hand.held[table.turn] if card.suit is not hand.trumps), key=lambda c: c.points
    )
    card = next(card for card in hand.held[1 - table.turn] if card.suit is hand.trumps)
    if moved_by == "a card chosen ahead":
        await choose(second, card)
    await choose(leader, lead)
    earlier = {seen.id for seen in calls_to(stage, second)}
    if moved_by == "hand":
        await choose(second, card)
    await stage.advance(DAY + 1 if moved_by == "the clock" else 181)
    assert leads(second)(await stored(stage))
    new = [seen.text for seen in calls_to(stage, second) if seen.id not in earlier]
    assert new == ([] if moved_by == "hand" else ["👉 It's your turn at table 1."])


async def test_someone_at_the_live_table_is_not_called_to_their_turn(stage):
    ana, bea = stage.person("Ana"), await alone(stage, "Bea")
    await gather(ana, bea, **SLOW)
    await play_until(stage, [ana, bea], leads(ana))
    stage.club._sender.set_live(1, bea.caller.person.id, True)
    await play_until(stage, [ana], turn_of(bea))
    assert not calls_to(stage, bea)
    await stage.advance(0.81 * DAY)
    assert said(calls_to(stage, bea), "are left")


async def test_a_call_that_could_not_be_sent_goes_out_once_after_a_restart(stage):
    ana, bea = await alone(stage, "Ana"), stage.person("Bea")
    stage.place_faults[ana.caller.place] = TransientFault()
    await gather(ana, bea, start=False, **SLOW)
    stage.place_faults.clear()
    for _ in range(2):
        await stage.restart()
        assert len(said(calls_to(stage, ana), "is full")) == 1
    assert not await stage.club.db.read("SELECT * FROM bulletins WHERE shown < version")


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "soonest", "latest"), [("normal", 2, 7), ("slow", 20, 180)])
async def test_a_forced_card_waits_as_a_person_might_and_nothing_public_tells(stage, pace, soonest, latest):
    people = ana, _ = await start(stage, 2, mode="habanero", pace=pace)
    table = await play_until(stage, people, forced_for(ana))
    thinking = stage.public()
    await tap(ana, Verb.CHOICES, "forced", "yes")
    assert stage.public() == thinking
    await stage.advance(soonest - 0.1)
    assert ((await stored(stage)).step, stage.public()) == (table.step, thinking)
    await stage.restart()
    await stage.advance(latest - soonest + 1.2)
    after = await stored(stage)
    assert after.match.hand.moves[table.step - 1].action == legal_actions(table.match.hand)[0]
    assert (after.stood_in, after.taken[0].misses) == ((), 0)


async def test_a_card_chosen_ahead_is_secret_can_be_taken_back_and_waits_as_a_forced_one_does(stage):
    people = ana, bea = await start(stage, 2, **SLOW)
    table = await play_until(stage, people, leads(bea))
    first, second = table.match.hand.held[0][:2]
    shown = len(stage.ever_public())
    assert "not your turn yet" in await choose(ana, first)
    assert "No card" in await choose(ana, first)
    await choose(ana, second)
    table = await stored(stage)
    assert [table_view(table, viewer).next_card for viewer in (*table.attending, stage.place)] == [
        second,
        None,
        None,
    ]
    assert len(stage.ever_public()) == shown
    table = await play_until(stage, [bea], turn_of(ana))
    assert stage.public()[-1].mentions == (ana.id,)  # as for anyone
    await stage.advance(19.9)
    assert (await stored(stage)).step == table.step
    await stage.advance(161)
    after = await stored(stage)
    assert (after.match.hand.moves[-1].action, after.taken[0].next_card) == (second, None)


async def test_a_card_chosen_ahead_that_turns_out_illegal_is_dropped(stage):
    people = await start(stage, 4, pace="slow")
    for _ in range(30):
        table = await stored(stage)
        hand, following = table.match.hand, (table.turn + 1) % 4
        if len(hand.trick) in (1, 2) and any(c.suit is hand.trick[0].suit for c in hand.held[following]):
            wrong = next(c for c in hand.held[following] if c.suit is not hand.trick[0].suit)
            break
        await move(people[table.turn])
    await choose(people[following], wrong)
    table = await play_until(stage, people, lambda table: table.turn == following)
    await stage.advance(HOUR)
    after = await stored(stage)
    assert (after.step, after.taken[following].next_card) == (table.step, None)


async def test_a_second_tap_and_a_fast_table_choose_nothing_ahead(stage):
    people = ana, _ = await start(stage, 2, **SLOW)
    table = await play_until(stage, people, leads(ana))
    screen = ana.hand()
    first, second, *_ = (action for action in legal_actions(table.match.hand) if isinstance(action, Card))
    await tap(ana, Verb.PLAY_ANYWAY, 1, 0, table.step, first)
    assert "is to play" in await ana.press(card_sign(second), screen)
    assert (await stored(stage)).taken[0].next_card is None


async def test_a_phrase_rides_on_the_next_redraw_and_is_limited(stage):
    people = ana, bea = await start(stage, 2, mode="habanero")
    sent = len(stage.ever_public()), len(stage.ever_private)
    assert "next move" in await tap(ana, Verb.SAY, 1, Phrase.VAMOS)
    await stage.advance(5)
    assert (len(stage.ever_public()), len(stage.ever_private)) == sent
    assert "One phrase a trick" in await tap(ana, Verb.SAY, 1, Phrase.WELL_PLAYED)
    assert "no seat" in await tap(stage.person("Cruz"), Verb.SAY, 1, Phrase.VAMOS)
    for turn, phrase in ((2, Phrase.VAMOS), (4, None)):
        table = await play_until(stage, people, lambda table, turn=turn: table.turn_number == turn)
        assert table_view(table, bea.caller.person.id).taken[0].said is phrase
    assert "next move" in await tap(ana, Verb.SAY, 1, Phrase.WELL_PLAYED)


async def test_a_slow_seat_stands_beside_other_tables_and_the_commands_ask_which(stage):
    people = ana, bea = await start(stage, 2, **SLOW)
    await play_until(stage, people, turn_of(ana))
    await seat(stage, [bea, ana], mode="habanero")
    await ana.command("solo")
    assert "already sit at table 2" in await ana.command("play")
    await ana.command("hand")
    labels = [button.label for button in page(ana).buttons]
    assert sorted(labels) == ["Table 1", "Table 2", "Table 3"]
    assert labels[-1] == "Table 2"  # the only one that is not waiting for her
    await ana.command("end")
    assert len(page(ana).buttons) == 3
    await ana.command("leave")
    await ana.press("Leave table 2", page(ana))
    assert [len((await stored(stage, n)).attending) for n in (1, 2, 3)] == [2, 1, 1]


async def test_a_private_chat_lists_the_tables_of_every_chat_page_by_page(stage):
    for chat in range(7):
        ana = stage.person("Ana", place=Place(stage.platform, str(chat), "1"), person_id="7")
        await ana.command("play", **SLOW)
    at_home = ana.in_private()
    await at_home.command("leave")
    await at_home.press("More tables")
    await at_home.press("Leave table 1")
    assert (await stored(stage)).ending
