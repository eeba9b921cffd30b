"""Invitations and a person's own choices, through each platform."""

import re

import pytest

from tests.rigs.play import board, cards_on, in_turn, move, start
from tests.rigs.watching import stored

pytestmark = pytest.mark.usefixtures("prompt_answers")


def newest(person, words):
    return next(seen for seen in reversed(person.sees()) if words in seen.text)


async def test_a_forwarded_invitation_seats_a_guest_from_another_community(stage):
    ana, bea = stage.person("Ana"), stage.person("Beatriz")
    await ana.command("play", mode="habanero")
    await ana.press("Invite", board(stage))
    invitation = newest(ana, "Forward this")
    assert invitation.private
    assert not [seen for seen in stage.ever_public() if re.search(r"\w{4}-\w{4}", seen.text)]
    if stage.platform == "telegram":
        bea = bea.in_private()
        await bea.open_link(re.search(r"https://\S+", invitation.text)[0])
    else:
        bea = bea.at(await stage.new_server())
        await bea.command("join", code=invitation.text)
    assert (await stored(stage)).in_open_club
    assert "Beatriz" not in board(stage).alt
    await bea.press("Use my name", bea.hand())
    assert "Beatriz" in board(stage).alt
    await ana.press("Start", newest(ana, "Table 1 is full"))
    await move(in_turn([ana, bea]))
    assert cards_on(ana.hand())
    assert cards_on(bea.hand())


async def test_words_take_the_place_of_the_pictures_in_a_hand_and_a_page(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    pictured = ana.hand()
    await ana.command("me")
    await ana.press("Words", newest(ana, "Your choices"))
    assert newest(ana, "Your choices").button("✓ Words")
    assert ana.hand().picture != pictured.picture
    assert "Trumps" in ana.hand().text + ana.hand().alt
    await ana.command("rules")
    assert not ana.sees()[-1].picture
    assert ana.sees()[-1].text
