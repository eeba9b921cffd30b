"""Someone who knows one command, `help`, gets to play."""

import re

from tests.rigs.play import board, cards_on
from tests.rigs.watching import stored


async def tap_through(person, *labels):
    await person.command("help")
    for label in labels:
        await person.press(label)


async def test_three_taps_deal_a_chosen_game_and_the_pages_between_leave_nothing(stage):
    ana = stage.person("Ana")
    await tap_through(ana, "Play", "Back", "Play", "With computers")
    assert [seen.private for seen in ana.sees()] == [True]
    await ana.press("Guiñote")
    assert cards_on(ana.hand()) and (await stored(stage)).options.mode == "guinote"


async def test_a_table_for_friends_is_opened_where_the_home_screen_is(stage):
    ana, bruno = stage.person("Ana"), stage.person("Bruno")
    await tap_through(ana, "Play", "With friends")
    await bruno.press("Join", board(stage))
    assert len((await stored(stage)).attending) == 2


async def test_an_invitation_names_the_bot_and_has_a_link_that_works_as_written(stage):
    ana = stage.person("Ana")
    await tap_through(ana, "Invite a friend")
    (invitation,) = [seen.text for seen in ana.sees() if "Play cards with me" in seen.text]
    assert re.search(r"[A-Z\d]{4}-[A-Z\d]{4}", invitation) and f"On {stage.platform.title()}" in invitation
    assert re.search(
        r"https://(t\.me/\w+\?start=code_\w{8}|discord\.com/oauth2/\S+client_id=\d+)", invitation
    )


async def test_a_moderator_reaches_the_settings(stage):
    ana = stage.person("Ana", moderator=True)
    await tap_through(ana, "More", "Settings", "Language", "Français")
    await stage.person("Bruno").command("play")
    assert (await stored(stage)).displays[0].language == "fr"
