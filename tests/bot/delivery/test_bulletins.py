"""A bulletin outlasts a deletion and a missing permission, and says nothing twice."""

from dataclasses import replace

import pytest

from bot.delivery.surface import NoPermission, PlaceGone
from bot.language.text import Span
from bot.routing.feature import Feature
from bot.runtime.clock import DAY, HOUR
from bot.store.bulletins import MAX_MENTIONS, BulletinKind
from bot.ui.screen import Screen


class Board:
    def __init__(self, stage):
        self.stage, self.people, self.refusals = stage, ["1"], []
        kind = BulletinKind(self.render, self.refused)
        stage.club.add_feature("board", Feature(bulletins={"board": kind}))

    async def render(self, w, bulletin):
        return Screen(tuple(Span(f"Player {person} ", mention=person) for person in self.people))

    async def refused(self, tx, bulletin):
        self.refusals.append("for good" if bulletin.chat_gone else "for now")

    async def post(self, **how):
        club = self.stage.club
        async with club.db.transaction() as tx:
            await club._bulletins.bulletins.post(tx, "board", 1, self.stage.place, "en", **how)
        await self.stage.advance(0)


@pytest.fixture
async def board(stage):
    await stage.person("Ana").command("daily")  # which makes the community known
    return Board(stage)


async def test_a_deleted_one_is_posted_again_and_notifies_nobody_twice(stage, board):
    await board.post(kept=True)
    (first,) = stage.public()
    await stage.delete(first)
    (second,) = stage.public()
    assert (first.mentions, second.mentions, second.text) == (("1",), (), first.text)


async def test_posting_anew_replaces_the_message_and_notifies_again(stage, board):
    await board.post(kept=True)
    await board.post(kept=True)
    (first,) = stage.public()
    await board.post(kept=True, anew=True)
    (second,) = stage.public()
    assert (second.id != first.id, second.mentions) == (True, ("1",))


@pytest.mark.parametrize("told", [True, False])
async def test_a_kept_one_catches_up_in_the_same_message_when_the_permission_is_back(stage, board, told):
    await board.post(kept=True)
    (first,) = stage.public()
    stage.place_faults[stage.place] = NoPermission()
    board.people = ["2"]
    await board.post(kept=True)
    await stage.advance(3 * DAY)
    stage.place_faults.clear()
    if told:
        await stage.club.permissions_changed(stage.platform, stage.place.community)
    await stage.advance(0 if told else DAY)
    assert [(seen.id, seen.text) for seen in stage.public()] == [(first.id, "Player 2 ")]
    assert board.refusals == ["for now"]


@pytest.mark.parametrize(("hours", "arrives"), [(2, True), (5, False)])
async def test_one_that_is_not_kept_is_tried_for_some_hours(stage, board, hours, arrives):
    stage.place_faults[stage.place] = NoPermission()
    await board.post()
    await stage.advance(hours * HOUR)
    stage.place_faults.clear()
    await stage.advance(DAY)
    assert len(stage.public()) == arrives
    assert not await stage.club.db.read("SELECT 1 FROM bulletins")


async def test_a_chat_that_is_gone_ends_it(stage, board):
    stage.faults.append(PlaceGone())
    await board.post(kept=True)
    await stage.advance(DAY)
    assert (stage.public(), board.refusals) == ([], ["for good"])


async def test_more_mentions_than_are_notified_are_an_error(board, logged_errors):
    board.people = list(map(str, range(MAX_MENTIONS + 1)))
    await board.post()
    assert "the bulletin board 1 in bare chat 10 mentions 6 people" in logged_errors.take()[0]


async def test_a_kept_one_follows_its_group_to_a_new_id_at_once(stage, board):
    stage.place = replace(stage.place, channel=stage.place.community)
    await board.post(kept=True)
    await stage.club.community_moved(stage.platform, stage.place.community, "2")
    await stage.advance(0)
    assert len(stage.public(replace(stage.place, community="2", channel="2"))) == 1
