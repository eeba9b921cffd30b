"""The home screen, as Telegram shows it."""

import re

import pytest

from adapters.telegram.menu import MENU
from bot.club import COMMANDS
from tests.rigs.play import board, cards_on
from tests.rigs.watching import stored


async def greeting(stage):
    stage.chat.bot = "left"
    stage.world.set_bot(stage.chat, "member")
    await stage.advance(5)
    return stage.public()[0]


async def test_a_tap_on_the_greeting_gives_the_presser_a_home_screen_of_their_own(stage):
    hello, ana = await greeting(stage), stage.person("Ana")
    await ana.press("More", hello)
    assert stage.public() == [hello] and ana.sees()[-1].private and ana.sees()[-1].button("Rules")


async def test_with_no_ephemeral_messages_the_public_page_turns_and_a_table_opens_in_the_group(open_stage):
    async with open_stage(ephemeral=False) as stage:
        hello, ana = await greeting(stage), stage.person("Ana")
        await ana.press("Play", hello)
        assert len(stage.public()) == 1
        await ana.press("With friends")
        assert board(stage).button("Join")
        await ana.press("Back")
        await ana.press("My games")
        assert ana.sees()[-1].private and ana.sees()[-1].button("Table 1")


async def test_in_private_a_sentence_offers_its_game_and_the_hand_is_a_new_message(stage):
    ana = stage.person("Ana", language="es").in_private()
    await ana.type("quiero jugar al guiñote")
    offer = ana.sees()[-1]
    await ana.press("Contra la máquina", offer)
    assert (await stored(stage)).options.mode == "guinote"
    assert cards_on(ana.hand()) and ana.hand().id != offer.id


@pytest.mark.parametrize("forwarded", [False, True])
async def test_an_invitation_is_followed_by_its_link_or_forwarded_to_the_bot(stage, forwarded):
    ana, bea = stage.person("Ana").in_private(), stage.person("Bea").in_private()
    await ana.type("/start")
    await ana.press("Invite a friend")
    invitation = ana.sees()[-1]
    if forwarded:
        await bea.type(invitation.text, forward_origin={"type": "user"})
    else:
        (link,) = invitation.raw.read.tappable
        assert re.fullmatch(r"https://t\.me/\w+\?start=\w+", link)
        await bea.open_link(link)
    assert len((await stored(stage)).attending) == 2


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {*MENU}))
async def test_a_command_that_the_menu_leaves_out_is_still_answered_in_a_group(stage, name):
    ana = stage.person("Ana", moderator=True)
    assert await ana.command(name) or ana.sees()


async def test_tute_in_private_opens_a_table_for_friends_that_can_be_left_at_no_cost(stage):
    ana = stage.person("Ana").in_private()
    await ana.type("/start")
    await ana.type("/tute")
    assert ana.hand().button("Invite") and (await stored(stage)).match is None
    await ana.type("/leave")
    assert not await stage.club.db.read("SELECT 1 FROM results")
