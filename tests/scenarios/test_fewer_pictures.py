"""Onlookers skip cards and catch up, and a picture that would not change is not sent again."""

import pytest

from tests.rigs.play import board, finished, in_turn, move, playable, start
from tests.rigs.sketches import Sketcher
from tests.rigs.watching import stored

pytestmark = pytest.mark.usefixtures("prompt_answers")


class Counting(Sketcher):
    drawn = 0

    def paint(self, scene):
        self.drawn += 1
        return super().paint(scene)


@pytest.fixture
def painter():
    return Counting()


@pytest.fixture
async def stage(open_stage, painter):
    async with open_stage(painter=painter, onlookers_wait=8, computer_pause=1) as opened:
        yield opened


@pytest.mark.slow
async def test_a_card_costs_under_three_pictures_and_everyone_sees_each_trick(stage, painter):
    people = await start(stage, 4, mode="classic", tute=False)
    painter.drawn, seen = 0, set()
    while not finished(stage):
        mover = in_turn(people)
        if mover and len(painter.view_in(mover.hand()).cards) > 1:
            await move(mover)
            assert sum(bool(playable(person.hand())) for person in people) <= 1
        else:
            await stage.advance(1)
        for reader, screen in ((None, board(stage)), *((person, person.hand()) for person in people)):
            if view := painter.view_in(screen):
                seen.add((reader, len(view.tricks)))
    assert seen >= {(reader, trick) for reader in (None, *people) for trick in range(1, 10)}
    assert painter.drawn <= 2.7 * 40  # of 5 messages


async def test_onlookers_catch_up_when_the_table_stands_still(stage, painter):
    people = await start(stage, 4, mode="classic")

    def cards_shown():
        return sorted(len(painter.view_in(s).trick) for s in (board(stage), *(p.hand() for p in people)))

    await move(in_turn(people))
    await stage.advance(7.9)
    assert cards_shown() == [0, 0, 0, 1, 1]
    await stage.advance(0.2)
    assert cards_shown() == [1] * 5


@pytest.mark.parametrize(("people", "pace"), [(1, "normal"), (4, "slow")])
async def test_nothing_skips_a_card_alone_or_over_days(stage, painter, people, pace):
    people = await start(stage, people, mode="classic", pace=pace)
    for _ in range(4):
        await (move(person) if (person := in_turn(people)) else stage.advance(1))
        moves = (await stored(stage)).match.hand.moves
        assert {painter.view_in(s).moves for s in (board(stage), *(p.hand() for p in people))} == {moves}


async def test_a_new_countdown_keeps_the_picture_that_is_there(stage, painter):
    waiting = in_turn(await start(stage, 2, mode="habanero"))
    before, painter.drawn = (board(stage), waiting.hand()), 0
    sent, surface = len(stage.ever_public()), stage.club._surfaces[stage.platform]
    await stage.club.detach(stage.platform)
    await stage.advance(10)  # which the player is given back
    await stage.club.attach(surface)
    await stage.advance(0)
    assert len(stage.ever_public()) > sent
    assert painter.drawn == 0
    for was, now in zip(before, (board(stage), waiting.hand()), strict=True):
        assert (now.picture, now.alt, now.rows) == (was.picture, was.alt, was.rows)


async def test_alt_text_follows_though_the_picture_is_the_same(stage, painter):
    ana, bruno = await start(stage, 2, mode="habanero")
    before, painter.drawn = bruno.hand(), 0
    await ana.command("end")
    assert bruno.hand().button("gree")
    assert "Ana wants to end" in (board(stage).alt if stage.platform == "discord" else board(stage).text)
    assert bruno.hand().picture == before.picture
    assert painter.drawn == 0
