import asyncio

import pytest

from adapters.discord.notices import NOTICE_SECONDS
from bot.model.people import PersonId
from tests.rigs.discord.reading import EPHEMERAL
from tests.rigs.play import board, cards_on, in_turn, move, playable, start
from tests.rigs.watching import who


@pytest.fixture
async def players(stage):
    """The one in turn, and the other."""
    people = await start(stage, 2, mode="habanero", pace="slow")
    first = in_turn(people)
    return first, next(person for person in people if person is not first)


def private(person):
    return [message for message in person.sees() if message.private]


async def test_an_acknowledgement_does_not_wait_for_the_club(stage, players, monkeypatch):
    press, last_requests = stage.club.press, []

    async def slow(*asked):
        await stage.clock.sleep(1)
        last_requests.append(stage.discord.requests[-1])
        return await press(*asked)

    monkeypatch.setattr(stage.club, "press", slow)
    stage.complete_answers = False
    for deed in (move(players[0]), players[0].press("My hand")):
        await deed
        await stage.advance(1)
    assert [request.body for request in last_requests] == [{"type": 6}, {"type": 5, "data": {"flags": 64}}]


async def test_a_hand_is_updated_in_place_below_the_table(stage, players):
    first, second = players
    before = second.hand()
    await move(first)
    assert second.hand().id == before.id
    assert playable(second.hand())
    for person in players:
        assert [m.id for m in person.sees() if not m.mentions] == [board(stage).id, person.hand().id]


async def test_hands_follow_a_buried_table_down(stage, players):
    before = board(stage)
    await stage.chatter(15)
    await move(players[0])
    assert board(stage).id != before.id
    for person in players:
        assert [message.id for message in person.sees() if message.picture] == [
            board(stage).id,
            person.hand().id,
        ]
    await move(players[1])
    assert "trick 2" in players[0].hand().alt


async def test_my_hand_leaves_one_hand_and_a_late_press_on_the_old_one_still_counts(players):
    first, second = players
    old = first.hand()
    await first.press("My hand")
    (new,) = private(first)
    assert new.id != old.id
    await first.press(playable(old)[0].label, old)
    assert playable(second.hand())
    assert first.hand().id == new.id
    assert not playable(first.hand())


async def test_a_refusal_stands_in_the_hand_and_goes_with_the_next_move(stage):
    people = await start(stage, 2, mode="habanero")  # at a slow table, the tap would choose a card ahead
    first, second = sorted(people, key=lambda person: not playable(person.hand()))
    before = second.hand()
    for card in cards_on(before)[:3]:
        assert "turn" in await second.press(card.label, before)
    (hand,) = private(second)
    assert hand == before
    assert "\n> " in hand.raw["content"]
    await stage.advance(2)
    await move(first)
    assert "\n> " not in second.hand().raw["content"]


async def test_other_notices_replace_each_other_and_go(stage, players):
    carla = stage.person("Carla")
    for forged in ("t1:play:1:0:0:1o", "nonsense", "t1:hand:99"):
        assert await carla.forge(forged, board(stage))
        assert len(private(carla)) == 1
    await stage.advance(NOTICE_SECONDS)
    assert not private(carla)


async def test_an_expired_token_is_not_used_and_a_press_renews_it(stage, players):
    first, second = players
    await stage.advance(16 * 60)
    stale, asked = second.hand(), len(stage.discord.requests)
    await move(first)
    assert second.hand() == stale
    tokens = {r.path.split("/")[3] for r in stage.discord.requests[asked:] if r.path.startswith("/webhooks/")}
    assert len(tokens) == 1
    assert stage.public()[-1].mentions == (second.id,)
    assert await second.press(cards_on(stale)[0].label, stale)
    assert second.hand().id == stale.id
    assert playable(second.hand())


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015), (404, 10008)])
async def test_my_hand_brings_back_a_hand_that_discord_has_lost(stage, players, status, code):
    first, second = players
    second.dismiss()
    stage.fail("PATCH", "/webhooks/*", status, code, times=2)
    await move(first)
    assert stage.club.window_of(1, who(stage, second)) is None
    await second.press("My hand")
    assert playable(second.hand())


async def test_after_a_restart_the_old_hand_plays_and_is_kept_up_again(stage, players):
    first, second = players
    await stage.restart(downtime=3600)
    await move(first)
    assert not playable(first.hand())
    await second.press("My hand")
    await move(second)
    assert "trick 2" in first.hand().alt


async def test_a_press_that_was_acknowledged_too_late_still_counts(stage, players):
    first, second = players
    stage.fail("POST", "/interactions/*", 404, 10062)
    await move(first)
    assert playable(second.hand())
    assert not playable(first.hand())


async def test_what_another_process_has_answered_is_left_to_it(stage, players):
    await stage.restart()  # so that the hand is not this process's own
    stage.fail("POST", "/interactions/*", 400, 40060)
    await move(players[0])
    assert in_turn(players) is players[0]


async def test_a_command_that_expired_opens_nothing(stage):
    stage.fail("POST", "/interactions/*", 404, 10062)
    await stage.person("Ana").command("play")
    assert not stage.ever_public()


async def test_no_card_goes_into_a_message_that_discord_did_not_make_private(stage, players, monkeypatch):
    answer = stage.discord._answer

    def careless(method, path, body, *rest):
        flagged = (body or {}).get("data") or body or {}
        flagged["flags"] = flagged.get("flags", 0) & ~EPHEMERAL
        return answer(method, path, body, *rest)

    monkeypatch.setattr(stage.discord, "_answer", careless)
    before = len(stage.ever_public())
    await players[0].press("My hand")
    await stage.delete(board(stage))
    shown = stage.ever_public()[before:]
    assert sum(message.text == "🃏" for message in shown) >= 2
    assert not any(cards_on(message) for message in shown)


async def test_a_double_tap_on_a_table_that_is_not_on_show_leaves_one_hand_and_nothing_thinking(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    old = board(stage)
    await ana.command("leave")
    ana.dismiss()
    await asyncio.gather(ana.press("My hand", old), ana.press("My hand", old))
    assert len([seen for seen in ana.sees() if seen.private]) == 1


async def test_the_hand_of_someone_at_the_live_table_is_not_moved_below_a_reposted_table(stage):
    people = await start(stage, 2, mode="habanero")
    mover = in_turn(people)
    (live,) = set(people) - {mover}
    stage.club._sender.set_live(1, PersonId("discord", live.id), True)
    before = live.hand()
    await stage.chatter(13)
    await move(mover)
    assert mover.sees()[-1] == mover.hand() and live.hand() == before
