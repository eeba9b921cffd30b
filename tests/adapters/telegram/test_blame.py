"""Nobody gets a stake back by taking the chat away from the bot."""

import pytest

from bot.runtime.clock import HOUR
from tests.rigs.play import move
from tests.rigs.telegram.world import ANONYMOUS


async def chips_after(stage, loss, *, admin):
    """Ana stakes 100 chips on the ladder, plays a card, and then the chat is lost."""
    ana, bea = stage.person("Ana", moderator=admin), stage.person("Bea", moderator=True)
    await ana.command("daily")
    async with stage.club.db.transaction() as tx:
        await tx.write("UPDATE players SET points = 100000")
    await ana.command("solo", mode="brisca", room="tourist")
    await ana.press("100")
    await move(ana)
    ((staked,),) = await stage.club.db.read("SELECT chips FROM players WHERE name = 'Ana'")
    await loss(ana, bea)
    await stage.advance(2 * HOUR)
    ((chips,),) = await stage.club.db.read("SELECT chips FROM players WHERE name = 'Ana'")
    assert not await stage.club.live_tables("telegram", str(stage.chat.id))
    return chips - staked


@pytest.mark.slow
@pytest.mark.parametrize("status", ["kicked", "restricted"])
@pytest.mark.parametrize(
    ("by", "admin", "returned"),
    [("Ana", True, 0), ("Ana", False, 0), ("Bea", True, 100), ("nobody", True, 0), ("nobody", False, 100)],
)
async def test_removing_or_muting_the_bot_returns_only_the_stakes_of_others(
    stage, status, by, admin, returned
):
    async def loss(ana, bea):
        stage.world.set_bot(
            stage.chat, status, by={"Ana": ana.user, "Bea": bea.user, "nobody": ANONYMOUS}[by]
        )

    assert await chips_after(stage, loss, admin=admin) == returned


@pytest.mark.slow
@pytest.mark.parametrize(("admin", "returned"), [(True, 0), (False, 100)])
async def test_a_deleted_topic_names_nobody_so_an_admin_is_suspected(open_stage, admin, returned):
    async with open_stage(kind="forum") as stage:

        async def loss(ana, bea):
            await stage.delete_channel()
            await stage.restart()

        assert await chips_after(stage, loss, admin=admin) == returned


@pytest.mark.slow
async def test_whoever_closes_the_topic_is_named_though_no_admin(open_stage):
    async with open_stage(kind="forum") as stage:

        async def loss(ana, bea):
            stage.chat.topics[stage.topic] = "closed"
            stage.world.service_message(stage.chat, stage.topic, forum_topic_closed={}, **{"from": ana.user})
            stage.chat.messages.clear()
            await move(ana)

        assert await chips_after(stage, loss, admin=False) == 0
