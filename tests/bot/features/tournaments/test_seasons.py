"""What a club needs to keep a tournament going: local times, weeks, leagues, pairs and a spreadsheet."""

import csv
import io

import pytest

from bot.features.tournaments.model import CalledOff, Decision, Out
from bot.language.zones import local_time
from bot.model.people import Place
from bot.runtime.clock import DAY, HOUR, MINUTE
from engine.rules import HouseRule
from tests.rigs import audit
from tests.rigs.tournaments import (
    begin,
    board_of,
    in_play,
    members,
    page,
    play_to_the_end,
    sign_up,
    state,
    through_more,
    withdraw,
)
from tests.rigs.watching import stored


async def go_to(stage, moment):
    await stage.restart(moment - stage.clock.now() - 20 * MINUTE)
    await stage.advance(20 * MINUTE)


async def test_the_zone_is_asked_for_once_and_the_sign_up_shows_the_time_as_understood(stage):
    olga = stage.person("Olga")
    await olga.command("tournament", when="viernes 21:00")
    await stage.restart()
    await olga.press("01:00 Madrid")
    assert "Starts Fri 2 Jan 21:00 Madrid" in board_of(stage).text
    assert "Sign-up is open" in await stage.person("Omar").command("tournament", when="mañana 9pm")
    assert (
        (await state(stage, 2)).starts_at == (await state(stage)).starts_at == stage.clock.now() + 44 * HOUR
    )
    await stage.person("Otto").command("tournament", when="friday 21:00 Canarias")
    assert "21:00 Canaries" in board_of(stage).text
    assert audit.rows(stage.database, "SELECT zone FROM communities WHERE id = 1") == [("Europe/Madrid",)]


@pytest.mark.parametrize(
    ("words", "offered"), [("sábado a las 9 Madrid", 2), ("sábado Madrid", 6), ("1/3 21:00 Madrid", 1)]
)
async def test_an_ambiguous_time_is_asked_about(stage, words, offered):
    olga = stage.person("Olga")
    await olga.command("tournament", when=words)
    assert len(page(olga).buttons) == offered and "The organiser starts it" in board_of(stage).text
    await olga.press("Sat 3 Jan 21:00")
    assert "Starts Sat 3 Jan 21:00 Madrid" in board_of(stage).text


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"when": "someday"}, "can't read “someday”"),
        ({"when": "15/6 21:00"}, "next 30 days"),
        ({"weekly": True}, "needs a start time"),
        ({"name": "x" * 33}, "at most 32"),
        ({"format": "league", "rounds": 3}, "for a Swiss"),
        ({"format": "swiss", "days": 3}, "for a league"),
        ({"mode": "brisca", "cotos": True}, "Only Guiñote"),
    ],
)
async def test_options_that_cannot_work_open_nothing(stage, options, reason):
    assert reason in await stage.person("Olga").command("tournament", **options)
    assert await state(stage) is None


async def test_the_organiser_changes_a_sign_up_by_command_and_its_name_stays_in_its_community(stage):
    olga, _ = await sign_up(stage, 1, format="swiss")
    await olga.command("tournament", name="Copa *de* Otoño", rounds=5, when="cada viernes 21:00 Madrid")
    assert all(s in board_of(stage).text for s in ("🏆 Copa *de* Otoño", "5 rounds", "21:00", "Every week"))
    await olga.press("Invite", board_of(stage))
    guest = stage.person("Zoe", place=(abroad := Place("bare", "2", "20")))
    await guest.command("join", code=(await state(stage)).code)
    for seen in (board_of(stage, abroad), page(guest)):
        assert "Tournament 1" in seen.text and "Copa" not in seen.text + repr(seen.raw.scene)


@pytest.mark.slow
async def test_a_weekly_tournament_keeps_its_hour_through_summer_time_and_stops_after_two_thin_weeks(stage):
    await stage.restart(70 * DAY)
    olga, _ = await sign_up(stage, 1, name="Los viernes", when="viernes 21:00 Madrid", weekly=True)
    await go_to(stage, (await state(stage)).starts_at)
    assert (await state(stage)).called_off is CalledOff.TOO_FEW and "Los viernes" in board_of(stage).text
    people = [stage.person(name) for name in ("Xosé", "Yago", "Zoe")]
    for person in people:
        await person.press("Join", board_of(stage))
    await olga.press("Start", board_of(stage))
    for person in people[:2]:
        await withdraw(stage, person)
    for number in (3, 4):
        await go_to(stage, (await state(stage, number)).starts_at)
    starts = audit.rows(stage.database, "SELECT planned_at FROM tournaments")
    local = [f"{local_time(start, 'Europe/Madrid'):%d/%m %H:%M}" for (start,) in starts]
    assert local == ["13/03 21:00", "20/03 21:00", "27/03 21:00", "03/04 21:00"]
    assert "it stops here" in stage.public()[-1].text


async def test_a_weekly_sign_up_leaves_its_organiser_free_to_open_another(stage):
    olga, _ = await sign_up(stage, 0, mode="brisca", when="every friday 21:00 Madrid")
    await olga.command("tournament", when="friday 22:00")
    await olga.command("tournament", mode="brisca", when="saturday 18:00")
    weekly, other = await state(stage), await state(stage, 2)
    assert (weekly.weekly, other.weekly, other.starts_at - weekly.starts_at) == (True, False, 20 * HOUR)


async def test_every_week_is_a_button_too_and_cancelling_ends_it(stage):
    olga, _ = await sign_up(stage, 0)
    await through_more(stage, olga, "+1 day", "Every week", "London")
    assert "London" in board_of(stage).text and "Every week" in board_of(stage).text
    await through_more(stage, olga, "Cancel it", "Yes, cancel")
    assert await state(stage, 2) is None


async def test_a_leagues_match_starts_when_both_sides_are_there(stage):
    _, people = await begin(stage, 3, format="league", days=2)
    t = await state(stage)
    [home], [away] = (members(t, team, people) for team in t.pairings[0].teams)
    call = stage.public()[-1]
    assert set(call.mentions) == {home.id, away.id} and "Play by Sat 3 Jan 00:00" in call.text
    await stage.advance(5 * HOUR)
    assert "within 15 minutes" in await home.press("I'm ready", call)
    assert stage.public()[-1].mentions == (away.id,)
    posted = len(stage.public())
    await stage.advance(16 * MINUTE)
    await home.press("I'm ready", call)
    assert len(stage.public()) == posted, "a rival is not pestered"
    await stage.restart(16 * MINUTE)
    await away.press("I'm ready", board_of(stage))
    assert not await in_play(stage, people) and stage.public()[-1].mentions == (home.id,)
    await home.press("I'm ready", stage.public()[-1])
    assert await in_play(stage, people) == [([home], [away])] and call not in stage.public()
    assert not [seen for seen in stage.public() if "is ready to play" in seen.text]
    await away.command("leave")
    assert "Round 2 of 3" in board_of(stage).text and "Play by Mon 5 Jan 00:00" in board_of(stage).text


@pytest.mark.slow
async def test_when_a_match_day_ends_whoever_came_wins_and_a_bot_that_was_down_gives_another_day(stage):
    _, people = await begin(stage, 6, format="league", days=1)
    t = await state(stage)
    one_came, both_came, _ = ([members(t, team, people)[0] for team in p.teams] for p in t.pairings)
    for person in (one_came[1], *both_came):
        await person.press("I'm ready", board_of(stage))
        await stage.advance(HOUR)
    await stage.restart(DAY)
    assert (await state(stage)).round == 1
    await stage.advance(DAY)
    t = await state(stage)
    assert [(p.decision, p.winner) for p in t.pairings[:3]] == [
        (Decision.NO_SHOW, t.pairings[0].away),
        (Decision.NOT_MET, 0),
        (Decision.BOTH_ABSENT, 0),
    ]
    await stage.advance(5 * DAY)
    assert (await state(stage)).champion


async def test_a_slow_league_deals_at_once_and_a_timed_league_has_no_check_in(stage):
    _, people = await begin(stage, 4, format="league", pace="slow")
    assert len(await in_play(stage, people)) == 2 and not board_of(stage).button("I'm ready")
    await stage.person("Omar").command("tournament", format="league", when="in 2 hours")
    for person in people:
        await person.press("Join", board_of(stage))
    await stage.advance(2 * HOUR)
    assert len((await state(stage, 2)).teams) == 4


async def pair_up(stage, one, other):
    await one.press("Partner", board_of(stage))
    await one.press(other.name, page(one))
    told = stage.public()[-1]
    assert told.mentions == (other.id,) and f"{one.name} would like to be your partner" in told.text
    assert f"You play with {one.name}" in await other.press("Play together", told)
    assert told not in stage.public()


async def test_a_pair_is_remembered_until_one_of_them_parts_it_or_is_forgotten(stage):
    olga, (ana, bruno, carla, dani) = await sign_up(stage, 4, mode="classic")
    await pair_up(stage, ana, bruno)
    await pair_up(stage, carla, dani)

    async def next_sign_up():
        await through_more(stage, olga, "Cancel it", "Yes, cancel")
        await olga.command("tournament", mode="guinote", players=4)
        for person in (dani, bruno, ana, carla):
            await person.press("Join", board_of(stage))
        return board_of(stage).alt.splitlines()

    assert await next_sign_up() == ["Dani & Carla", "Bruno & Ana"]
    await ana.press("Partner", board_of(stage))
    await ana.press("Draw mine")
    assert stage.public()[-1].mentions == (bruno.id,) and "dropped out" in stage.public()[-1].text
    assert await next_sign_up() == ["Dani & Carla", "Bruno", "Ana"]
    await stage.club._upkeep.erase(carla.caller.person.id)
    assert not audit.rows(stage.database, "SELECT * FROM tournament_pairs")


@pytest.mark.slow
async def test_those_whose_chosen_partners_miss_the_check_in_sit_out(stage):
    olga, people = await sign_up(stage, 10, mode="classic", room="tourist")
    ana, bruno, carla, dani, *others = people
    await pair_up(stage, ana, bruno)
    await pair_up(stage, carla, dani)
    await through_more(stage, olga, "+15 min")
    for person in (ana, carla, *others):
        await person.press("Check in", board_of(stage))
    await stage.advance(15 * MINUTE)
    t = await state(stage)
    assert [e.out for e in t.entrants[:4]] == [Out.NO_PARTNER, Out.ABSENT] * 2 and t.pot == 600
    assert any("want of a partner: Ana, Carla" in seen.text for seen in stage.public())


async def test_a_tournament_of_guinote_is_played_to_two_cotos(stage):
    await begin(stage, 3, cotos=True, players=2)
    assert HouseRule.TWO_COTOS in (await stored(stage)).options.house


@pytest.mark.slow
@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("es", ";"), ("es-MX", ",")])
async def test_the_spreadsheet_has_every_score_and_no_formula(stage, language, separator):
    olga = stage.person("Olga", language=language)
    await stage.person("Omar").command("tournament", mode="brisca", format="swiss", name="=Copa", rounds=2)
    people = [stage.person(name) for name in ("Begoña", "=1+1", "@a;-b,+c", "3-4")]
    for person in people:
        await person.press("Join", board_of(stage))
    await stage.person("Mod", moderator=True).press("Start", board_of(stage))
    t = await play_to_the_end(stage, people)
    await through_more(stage, people[0], "Spreadsheet")
    await olga.forge("t1:toura:1:csv", board_of(stage))
    content = page(olga).document
    assert content.startswith(b"\xef\xbb\xbf") and page(people[0]).text == "tournament-1.csv"
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert rows[0][0] == "'=Copa" and len(rows) == 13
    assert {row[1] for row in rows[3:7]} == {"Begoña", "'=1+1", "'@a;'-b,'+c", "'3-4"}
    for row, pairing in zip(rows[9:], t.pairings, strict=True):
        assert [int(cell) for cell in row[5:]] == list(pairing.score) and int(row[7]) + int(row[8]) == 120
        assert row[3] == row[1 if int(row[7]) > int(row[8]) else 2]
