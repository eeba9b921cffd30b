"""Invitations: the code, the chats that it brings in, and whose name they see."""

from dataclasses import replace

import pytest

from bot.features.invitations.guesses import WITHIN, WRONG_CODES
from bot.model.codes import ALPHABET, codes_in, new_code
from bot.model.people import Permission, Place
from bot.model.progress import Ending
from bot.runtime.clock import HOUR
from bot.store import communities
from bot.ui.buttons import Verb
from tests.rigs.across import THERE, alone, calls_to, far, gather, invite, page, play_until, tap
from tests.rigs.bare import open_stage
from tests.rigs.watching import stored


async def set_open_play(stage, place, allowed):
    community = await communities.enter(stage.club.db, place)
    async with stage.club.db.transaction() as tx:
        await communities.save(tx, replace(community, open_play=allowed))


async def open_club_names(stage):
    return {row[0] for row in await stage.club.db.read("SELECT name FROM players WHERE community = -1")}


def all_of(messages):
    return " ".join(repr(seen.raw) for seen in messages)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "ABCD-EFG7",
            "abcd-efg7",
            "abcdefg7",
            " abcd efg7 ",
            "ABCD – EFG7",
            "“ABCD-\u2060EFG7”.",
            "code:ABCD-EFG7",
        ),
        "Hey, marathas have cash! Give the bot this: abcd-efg7 and play",
        "https://t.me/tute_bot?start=code_ABCDEFG7",
    ],
)
def test_a_code_is_read_as_people_send_it(text):
    assert codes_in(text)[0] == "ABCDEFG7"


def test_a_code_has_no_look_alikes():
    assert not set(ALPHABET) & set("O0IL1258U6")
    assert all(codes_in(code) == [code] for code in (new_code() for _ in range(50)))


async def test_each_chat_shows_the_table_in_its_own_language_and_a_private_one_shows_none(stage):
    ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea", language="es"), await alone(stage, "Cruz")
    await ana.command("play")
    code = await invite(ana)
    await bea.command("join", code=page(ana).text)
    await tap(cruz, Verb.CODE_HAND, code.replace("-", ""))
    await stage.restart()
    table = await stored(stage)
    assert [(d.place, d.language) for d in table.displays] == [(stage.place, "en"), (THERE, "es")]
    assert len(table.attending) == 3
    assert table.in_open_club
    assert "mesa 1" in stage.public(THERE)[0].text
    assert not calls_to(stage, cruz)


async def test_a_chat_loses_its_display_with_its_last_player_and_gets_it_back_with_the_next(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await gather(ana, bea, start=False)
    await bea.command("leave")
    assert not stage.public(THERE)
    assert not (await stored(stage)).in_open_club
    await bea.command("join", code=await invite(ana))
    await ana.command("leave")
    assert (len(stage.public()), len(stage.public(THERE))) == (0, 1)
    assert (await stored(stage)).host == bea.caller.person.id


async def test_a_wrong_full_or_expired_code_says_which(stage):
    ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea"), await alone(stage, "Cruz")
    await ana.command("play", mode="habanero")
    code = await invite(ana)
    assert "Add the invitation's code" in await cruz.command("join")
    assert "wrong" in await cruz.command("join", code="hello")
    assert "wrong" in await cruz.command("join", code="AAAA-AAAA")
    await stage.advance(HOUR)  # a lobby with no invitation would have closed
    await bea.command("join", code=code)
    assert "full" in await cruz.command("join", code=code)
    await stage.advance(6 * HOUR)
    assert "expired" in await cruz.command("join", code=code)


async def test_guessing_is_slowed_for_the_guesser_alone(stage):
    ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea"), await far(stage, "Cruz")
    await ana.command("play")
    code = await invite(ana)
    for _ in range(WRONG_CODES):
        assert "no table has it" in await bea.command("join", code="AAAA-AAAA")
    assert "Try again in 10 min" in await bea.command("join", code=code)
    assert await cruz.command("join", code=code) == "You're in."
    await stage.advance(WITHIN)
    assert await bea.command("join", code=code) == "You're in."


async def test_only_the_host_removes_a_guest_who_is_told_and_stays_out(stage):
    ana, bea, cruz = stage.person("Ana"), await alone(stage, "Bea"), await far(stage, "Cruz")
    await gather(ana, bea, cruz, start=False)
    code = await invite(ana)
    await ana.press("Options", stage.public()[0])
    await ana.press("Players", page(ana))
    offered = page(ana)
    assert "Only the host" in await cruz.forge(offered.button("Remove").id, cruz.hand())
    await ana.press("Remove", offered)
    assert "already gone" in await ana.press("Remove", offered)
    assert "removed you" in calls_to(stage, bea)[0].text
    await stage.restart()
    assert "removed you" in await bea.command("join", code=code)
    assert len((await stored(stage)).attending) == 2


async def test_a_guest_is_held_to_the_limits_and_permissions_of_their_own_chat(stage):
    ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea"), await far(stage, "Cruz")
    await ana.command("play")
    code = await invite(ana)
    bea.caller = replace(bea.caller, missing=(Permission.SEND_MESSAGES,))
    assert "Send Messages" in await bea.command("join", code=code)
    stage.others["other"].tables_per_channel = 1
    await (await far(stage, "Dani")).command("play")
    assert "its limit" in await cruz.command("join", code=code)
    assert (await stored(stage)).places == (stage.place,)


async def test_no_stake_crosses_communities(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("daily")
    async with stage.club.db.transaction() as tx:
        await tx.write("UPDATE players SET points = 5000")
    await ana.command("play", mode="habanero")
    code = await invite(ana)
    await tap(ana, Verb.OPTIONS_PAGE, 1, "main", "room", "tourist")
    assert "no stake crosses" in await bea.command("join", code=code)
    assert "No stake crosses" in await tap(ana, Verb.INVITE, 1)


async def test_open_play_holds_for_the_host_for_guests_and_for_those_who_tap_join(stage):
    ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea"), await far(stage, "Cruz")
    await ana.command("play")
    code = await invite(ana)
    await set_open_play(stage, stage.place, False)
    assert "moderators here" in await tap(ana, Verb.INVITE, 1)
    refusal = await bea.command("join", code=code)
    assert "can't play it now" in refusal
    assert "Ana" not in refusal
    await set_open_play(stage, stage.place, True)
    await bea.command("join", code=code)
    async with stage.club.db.transaction() as tx:
        await tx.write("INSERT INTO barred VALUES (?)", (str(cruz.caller.person.id),))
    assert "barred you" in await cruz.press("Join")
    await set_open_play(stage, THERE, False)
    assert "can't play it now" in await tap(ana, Verb.START, 1, 0)


async def test_the_owner_can_switch_invitations_off(tmp_path):
    async with open_stage(tmp_path, open_play=False) as stage:
        assert "switched off" in await stage.person("Ana").command("play", invite=True)
        assert await stored(stage) is None


@pytest.mark.slow
async def test_a_rematch_keeps_the_same_people_and_chats_while_they_may_play(stage):
    people = ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea"), await alone(stage, "Cruz")
    await gather(*people, mode="cabron", players=3)
    played = await play_until(stage, people, lambda table: table.ending)
    await ana.press("Rematch", ana.hand())
    assert (await stored(stage, 2)).in_open_club
    await set_open_play(stage, THERE, False)
    assert "moderators here" in await bea.press("Rematch", bea.hand())
    await set_open_play(stage, THERE, True)
    await bea.press("Rematch", bea.hand())
    await cruz.press("Rematch", calls_to(stage, cruz)[-1])
    again = await stored(stage, 2)
    assert again.match
    assert (again.displays, again.attending, again.in_open_club) == (played.displays, played.attending, True)


async def test_a_chat_that_is_full_does_not_stop_the_rematch_for_the_others(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await gather(ana, bea, mode="habanero")
    await bea.command("leave")
    assert (await stored(stage)).ending is Ending.CONCEDED
    stage.others["other"].tables_per_channel = 0
    await ana.press("Rematch", ana.hand())
    assert (await stored(stage, 2)).places == (stage.place,)
    assert "its limit" in await bea.press("Rematch", bea.hand())


async def test_outsiders_see_an_alias_everywhere_until_the_person_chooses_their_name(stage):
    ana, bea = stage.person("Anastasia"), await far(stage, "Beatriz")
    watcher = await far(stage, "Wenceslao", Place("other", "1", "11"))
    await gather(ana, bea, start=False, mode="habanero")
    alias = (await stored(stage)).taken[0].choices.alias
    for person in (bea, watcher):
        assert alias in await tap(person, Verb.ADD_COMPUTER, 1)
    await tap(ana, Verb.START, 1, 0)
    await play_until(stage, [ana, bea], lambda table: table.step > 6)

    def shown_to(person):
        return all_of([*person.sees(), *(seen for who, seen in stage.ever_private if who == person.id)])

    assert "Anastasia" not in shown_to(bea)
    assert "Beatriz" not in shown_to(ana)
    assert "Anastasia" in all_of(stage.public())
    assert alias in await open_club_names(stage)

    await tap(ana, Verb.NAME, "yes")
    assert "Anastasia" in all_of(stage.public(THERE))
    assert "Anastasia" in all_of([bea.hand()])
    assert "Anastasia" in await open_club_names(stage)
    await ana.command("me")
    await ana.press("Use an alias", page(ana))
    await bea.command("leave")
    assert "Anastasia" not in all_of(bea.sees())
    assert "Anastasia" not in await open_club_names(stage)


@pytest.mark.slow
async def test_a_guest_at_a_rematch_sees_an_alias_for_those_whom_it_waits_for(stage):
    ana, bea = stage.person("Ana"), stage.person("Beatriz")
    await ana.command("play", mode="cabron")
    await tap(bea, Verb.JOIN, 1, 0)
    await tap(ana, Verb.START, 1, 0)
    played = await play_until(stage, [ana, bea], lambda table: table.ending)
    await ana.press("Rematch", ana.hand())
    cruz = await alone(stage, "Cruz")
    await cruz.command("join", code=await invite(ana, 2))
    assert played.taken[1].choices.alias in cruz.hand().text
    assert "Beatriz" not in all_of(cruz.sees())
