"""The ways to challenge someone, and why nobody can be pestered."""

import asyncio

from bot.runtime.clock import DAY
from tests.bot.features.duels.duelling import code_from, page
from tests.rigs.across import THERE, alone, far, gather
from tests.rigs.audit import rows

NOT_NOW = "You can't have a duel with that person now."


def challenges(stage, place=None):
    return [seen for seen in stage.public(place) if "challenges you" in seen.text]


async def test_from_a_profile_the_game_is_asked_first(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await bea.command("daily")
    await ana.command("profile", player=bea.id)
    await ana.press("Challenge")
    assert challenges(stage) == []
    await ana.press("Guiñote")
    assert "Bea: Ana challenges you to a duel of Guiñote" in challenges(stage)[0].text


async def test_a_recent_opponent_of_another_chat_is_challenged_there_under_an_alias(stage):
    ana, bea = stage.person("Anastasia"), await far(stage, "Beatriz")
    await gather(ana, bea, mode="habanero")
    await bea.command("leave")
    in_private = ana.in_private()
    await code_from(in_private)
    await in_private.press("A recent opponent")
    (rival,) = page(in_private).buttons
    assert "Beatriz" not in rival.label and bea.id not in rival.id
    await in_private.press(rival.label)
    (challenge,) = challenges(stage, THERE)
    assert challenge.mentions == (bea.id,) and "Anastasia" not in challenge.text
    assert "no seat" in await stage.person("Cruz").forge(rival.id, page(in_private))


async def test_a_code_is_given_again_and_is_used_once(stage):
    ana, bea, cruz = stage.person("Ana"), await alone(stage, "Bea"), stage.person("Cruz")
    code = await code_from(ana)
    assert await code_from(ana) == code != await code_from(ana, mode="brisca")
    await ana.command("join", code=code)
    answers = await asyncio.gather(bea.command("join", code=code), cruz.command("join", code=code))
    assert sorted(answers) == ["", "That challenge is no longer open. Ask for a new one."]


async def test_who_declines_is_left_alone_for_a_week_and_who_avoids_for_good(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    for _ in range(2):
        await ana.command("challenge", player=bea.id)
    await bea.press("Decline", *challenges(stage))
    assert stage.public() == [] and "You have declined" in page(bea).text
    await stage.restart(downtime=6 * DAY)
    assert await ana.command("challenge", player=bea.id) == NOT_NOW
    await stage.restart(downtime=DAY)
    await ana.command("challenge", player=bea.id)
    for label in ("Decline", "Avoid them"):
        await bea.press(label)
    await ana.command("forget")
    await ana.press("Erase me")
    await stage.restart(downtime=40 * DAY)
    assert await ana.command("challenge", player=bea.id) == NOT_NOW
    assert await ana.command("join", code=await code_from(bea)) == NOT_NOW
    assert "chosen to avoid" in await bea.command("challenge", player=ana.id)


async def test_forget_is_no_way_round_a_pause_or_the_days_limit(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await ana.command("challenge", player=bea.id)
    await bea.press("Decline")
    for number in range(10):
        await ana.command("forget")
        await ana.press("Erase me")
        answer = await ana.command("challenge", player=f"p{number}" if number else bea.id)
        assert answer == ("" if number else NOT_NOW)
    await ana.command("forget")
    await ana.press("Erase me")
    assert "10 challenges in 24 hours" in await ana.command("challenge", player="another")


async def test_someone_barred_in_a_community_gets_no_challenge_posted_there(stage):
    ana, rude = stage.person("Ana"), await alone(stage, "Rude")
    await gather(ana, rude, mode="habanero")
    await rude.command("leave")
    await code_from(rude)
    await rude.press("A recent opponent")
    async with stage.club.db.transaction() as tx:
        bar = (ana.caller.place.community, str(rude.caller.person.id))
        await tx.write(
            "INSERT INTO community_bars SELECT id, ?2, 'Rude' FROM communities WHERE external = ?1", bar
        )
    assert await rude.press(page(rude).buttons[0].label) == NOT_NOW and challenges(stage) == []


async def test_taking_a_challenge_back_is_no_way_to_call_someone_again(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await ana.command("challenge", player=bea.id)
    assert "for someone else" in await bea.forge("t1:duel:withdraw:1", *challenges(stage))
    await ana.press("Take it back")
    assert await ana.command("challenge", player=bea.id) == NOT_NOW and stage.public() == []
    await stage.restart(downtime=DAY)
    await ana.command("challenge", player=bea.id)
    await bea.press("Accept")
    assert "has begun" in await ana.press("Take it back")


async def test_the_limits_on_challenges_sent_and_received(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    sent = [await ana.command("challenge", player=f"p{n}") for n in range(4)]
    assert sent[:3] == [""] * 3 and "3 unanswered challenges" in sent[3]
    received = [await stage.person(f"P{n}").command("challenge", player=bea.id) for n in range(6)]
    assert received == [""] * 5 + [NOT_NOW]
    await bea.forge("t1:duel:list:0", stage.public()[-1])
    assert len(page(bea).buttons) == 5 and page(bea).button("▶")
    for number in range(10):
        await bea.command("challenge", player=f"q{number}")
        await bea.press("Take it back")
    assert "10 challenges in 24 hours" in await bea.command("challenge")


async def test_a_barred_person_neither_challenges_nor_is_challenged(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    async with stage.club.db.transaction() as tx:
        await tx.write("INSERT INTO barred_everywhere (person) VALUES (?)", (f"bare:{bea.id}",))
    assert "barred you" in await bea.command("challenge")
    assert await ana.command("challenge", player=bea.id) == NOT_NOW
    assert "barred you" in await bea.command("join", code=await code_from(ana))


async def test_what_makes_no_challenge_is_refused(stage):
    ana = stage.person("Ana")
    assert "someone else" in await ana.command("challenge", player=ana.id)
    assert "a chat that you share" in await ana.in_private().command("challenge", player="9")
    assert "must be one of" in await ana.command("challenge", mode="classic")
    await code_from(ana)
    for forged in ("", ":x", ":show", ":compare:1:9:0", ":new:brisca:x:1:0", ":name:1:maybe"):
        assert await ana.forge(f"t1:duel{forged}", page(ana)) == "I don't know that button."
    for forged in (":new:brisca:p:99:0", ":new:brisca:d:1:0"):
        assert await ana.forge(f"t1:duel{forged}", page(ana)) == NOT_NOW
    assert len(rows(stage.database, "SELECT * FROM duels")) == 1
