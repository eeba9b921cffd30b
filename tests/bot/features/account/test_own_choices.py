"""`me`, `privacy`, and `forget` across chats."""

from dataclasses import replace

import pytest

from bot.model.progress import Ending
from bot.ui.buttons import Verb
from tests.rigs.across import THERE, alone, far, gather, page, play_until, tap
from tests.rigs.bare import open_stage
from tests.rigs.watching import stored


async def forget(person):
    await person.command("forget")
    await person.press("Erase me", page(person))


def on_disk(stage):
    return b"".join(file.read_bytes() for file in stage.database.parent.glob("tute.db*"))


async def test_words_replace_the_pictures_of_ones_own_hand_and_pages_only(stage):
    ana = stage.person("Ana")
    await ana.command("solo")
    await ana.command("me")
    await ana.press("Words", page(ana))
    assert page(ana).button("✓ Words")
    assert (ana.hand().picture, bool(ana.hand().alt)) == (None, True)
    assert stage.public()[-1].picture
    await stage.restart()
    for person, pictured in ((ana, False), (stage.person("Bea"), True)):
        await person.command("rules")
        assert bool(page(person).picture) == pictured
    await ana.command("profile")  # for the whole chat
    assert page(ana).picture


async def test_privacy_says_how_to_reach_the_owner(tmp_path):
    async with open_stage(tmp_path, contact="owner@example.org") as stage:
        ana = stage.person("Ana")
        await ana.command("privacy")
        assert "owner@example.org" in page(ana).text
        assert "30 days" in page(ana).text


@pytest.mark.slow
async def test_forget_erases_a_person_from_other_chats_and_from_the_file(stage):
    ana, bea = stage.person("Anastasia", person_id="7654321"), await far(stage, "Bea")
    await tap(ana, Verb.NAME, "yes")
    await tap(ana, Verb.CHOICES, "reminders", "yes")
    for _ in range(3):  # a result, a rematch that waits for her, and a match that her going ends
        table = await gather(ana, bea, mode="habanero", pace="slow")
        await play_until(stage, [ana, bea], lambda table: table.step > 3, table)
        if table < 3:
            await bea.command("leave")
    await tap(bea, Verb.REMATCH, 2)
    await gather(await far(stage, "Cruz"), ana, start=False)
    alias = (await stored(stage)).taken[0].choices.alias
    assert b"Anastasia" in on_disk(stage)

    await forget(ana)
    tables = [seen for seen in stage.public(THERE) if seen.picture]
    assert len(tables) == 5
    assert "Anastasia" not in repr([seen.raw for seen in tables])
    assert [trace for trace in ("Anastasia", "7654321", alias) if trace.encode() in on_disk(stage)] == []


@pytest.mark.slow
async def test_forgetting_a_host_in_a_private_chat_leaves_the_others_their_tables(stage):
    people = ana, bea, cruz = await alone(stage, "Ana"), stage.person("Bea"), await far(stage, "Cruz")
    await gather(*people, mode="cabron", players=3, pace="slow")
    await gather(ana, bea, start=False, pace="slow")
    await forget(ana)
    await stage.restart()
    assert (await stored(stage, 2)).host == bea.caller.person.id
    for person in (bea, cruz):
        await tap(person, Verb.HAND, 1)
    assert (await play_until(stage, [bea, cruz], lambda table: table.ending)).ending is Ending.PLAYED
    await bea.press("Rematch", bea.hand())
    assert (await stored(stage, 3)).follows == 1


async def test_a_removed_guest_is_forgotten_too(stage):
    ana, bea = stage.person("Ana"), await alone(stage, "Bea", person_id="7654321")
    await gather(ana, bea, start=False)
    await ana.press("Options", stage.public()[-1])
    await ana.press("Players", page(ana))
    await ana.press("Remove", page(ana))
    await forget(bea)
    assert b"7654321" not in on_disk(stage)


async def test_a_chosen_language_beats_the_apps_in_hands_pages_and_refusals(stage):
    ana = stage.person("Ana", language="en")
    await ana.command("solo")
    english, table = ana.hand().text + ana.hand().alt, stage.public()[-1].raw
    await ana.command("me")
    for label in ("English", "Français"):
        await ana.press(label, page(ana))
    assert page(ana).button("Français") and "Your choices" not in page(ana).text
    assert ana.hand().text + ana.hand().alt != english and stage.public()[-1].raw == table
    await stage.restart()
    assert "jetons" in await ana.command("daily")
    await ana.command("me")
    for label in ("Français", "Comme mon appli"):
        await ana.press(label, page(ana))
    assert "Your choices" in page(ana).text and "chips" in await ana.command("daily")


@pytest.mark.parametrize(
    ("locale", "word"), [("ca", "fichas"), ("gl-ES", "fichas"), ("eu", "fichas"), ("cak", "chips")]
)
async def test_catalan_galician_and_basque_phones_get_spanish(stage, locale, word):
    assert word in await stage.person("Ana", language=locale).command("daily")


async def test_one_choice_changes_nothing_else(stage):
    ana, bea = stage.person("Ana", person_id="7"), await far(stage, "Bea")
    await tap(ana, Verb.NAME, "yes")
    await gather(ana, bea, mode="habanero")
    await bea.command("leave")
    before = (await stored(stage)).taken[0].choices
    await tap(stage.person("Her nickname", person_id="7"), Verb.CHOICES, "forced", "yes")
    assert (await stored(stage)).taken[0].choices == replace(before, plays_forced=True)
    await bea.command("top", where="open")
    assert "Ana" in page(bea).alt and "nickname" not in page(bea).alt
