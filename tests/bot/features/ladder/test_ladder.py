from dataclasses import replace

import pytest

from bot.features.ladder import rules
from bot.ledger.ledger import Ledger
from bot.model.people import Place
from bot.model.progress import Ending
from bot.model.rooms import Room
from bot.runtime.clock import DAY
from engine.players import Level
from tests.bot.ledger.books import audit, open_rooms_to, won_by
from tests.rigs.audit import endings, faults_in, rows
from tests.rigs.dealing import play_hand, think_less
from tests.rigs.play import cards_on

OWN_CHAT = Place("bare", "7", "7", private=True)


@pytest.fixture(autouse=True)
def books_balance(stage, monkeypatch):
    think_less(monkeypatch)
    yield
    audit(stage.database)
    assert faults_in(stage.database) == []


def chips(stage):
    return rows(stage.database, "SELECT chips FROM players")[0][0]


async def finish(stage, *winners):
    """The newest table ends as a hand that these seats have won."""

    def end(table):
        return replace(
            table, match=won_by(table.options.mode, len(table.seats), winners), ending=Ending.PLAYED
        )

    await stage.club._tables.change(max(endings(stage.database)), end)
    await stage.advance(0)


async def in_tourist(stage, person, **options):
    await open_rooms_to(stage, [person])
    await person.command("solo", room="tourist", **options)
    await person.press("Play for 100 chips")


async def test_each_win_is_one_tap_from_the_next_rung_and_the_profile_shows_the_highest(stage):
    ana = stage.person("Ana", place=OWN_CHAT)
    assert "win a solo match in Passport" in await ana.command("solo", room="tourist")
    await ana.command("solo")
    await finish(stage, 1)
    assert ana.hand().button("Up to") is None
    await ana.press("Rematch")
    await finish(stage, 0)
    await ana.press("Up to Tourist · 100 chips")
    assert (chips(stage), audit(stage.database)) == (900, 200)
    assert cards_on(ana.hand()) and ana.hand().button("Hint") is None
    await stage.restart()
    await ana.command("hand")
    await finish(stage, 0)
    assert "+100 chips" in ana.hand().text and ana.hand().button("Rematch") is None
    await ana.press("Up to Priority · 500 chips")
    await finish(stage, 0)
    assert "The stake in Business is 2,000 chips, and you have 1,600." in ana.hand().text
    await ana.press("Priority again · 500 chips")
    await finish(stage, 1)
    assert chips(stage) == 1100
    await ana.command("profile")
    assert "Ladder: Priority" in ana.sees()[-1].text + ana.sees()[-1].alt
    await ana.command("forget")
    await ana.press("Erase me")
    assert rows(stage.database, "SELECT * FROM players") == []


@pytest.mark.slow
async def test_the_expert_makes_more_of_the_moves_on_each_rung(stage, monkeypatch):
    ana, levels, choose = stage.person("Ana"), [], rules.choose

    def counted(view, level, luck, effort):
        levels.append(level)
        return choose(view, level, luck, effort=effort)

    monkeypatch.setattr(rules, "choose", counted)
    await open_rooms_to(stage, [ana], points=3000)
    async with stage.club.db.transaction() as tx:
        await tx.write("UPDATE communities SET chips = 0")
    shares = []
    for room in ("tourist", "luxury"):
        levels.clear()
        await ana.command("solo", room=room)
        await ana.press("Play with no stake")
        await play_hand(ana)
        shares.append(levels.count(Level.EXPERT) / len(levels))
    assert 0 < shares[0] < 0.5 and shares[1] == 1
    assert set(endings(stage.database).values()) == {"played"} and chips(stage) == 1000


@pytest.mark.parametrize(
    ("mode", "winners", "gain"),
    [("classic", (0, 2), 100), ("classic", (1, 3), -100), ("cabron", (0,), 200), ("cabrero", (0, 1), 50)],
)
async def test_the_bank_stakes_and_wins_for_the_computers(stage, mode, winners, gain):
    await in_tourist(stage, stage.person("Ana"), mode=mode, players=4 if mode == "classic" else 3)
    await finish(stage, *winners)
    assert (chips(stage), audit(stage.database)) == (1000 + gain, 0)


async def test_a_days_winnings_stop_at_three_stakes(stage):
    ana = stage.person("Ana")
    for total in (1200, 1300):
        await in_tourist(stage, ana, mode="cabron", players=3)
        await finish(stage, 0)
        assert chips(stage) == total
    assert "today's limit" in ana.hand().text
    assert "today's limit" in await ana.command("solo", room="tourist")
    await stage.advance(DAY)
    await in_tourist(stage, ana)
    assert chips(stage) == 1200


@pytest.mark.parametrize("mode", ["habanero", "classic"])
@pytest.mark.parametrize("way", ["leave", "end", "lapse"])
async def test_walking_away_loses_the_stake(stage, mode, way):
    ana = stage.person("Ana", moderator=mode == "classic")
    await in_tourist(stage, ana, mode=mode)
    if way == "lapse":
        await stage.advance(DAY + 1)
    else:
        await ana.command(way)
        assert "100" in ana.sees()[-1].text and endings(stage.database) == {1: None}
        await ana.press(next(button.label for button in ana.sees()[-1].buttons if "sure" in button.id))
    assert (chips(stage), audit(stage.database)) == (900, 0)
    assert "returned" not in stage.public()[-1].text and stage.public()[-1].button("Tourist again")
    assert "Ana" in stage.public()[-1].text + stage.public()[-1].alt


async def test_an_ending_that_is_not_the_players_returns_the_stake(stage):
    await in_tourist(stage, stage.person("Ana"))
    await stage.person("Mod", moderator=True).command("end")
    assert (chips(stage), audit(stage.database)) == (1000, 0)


async def test_a_button_commits_to_no_more_than_it_shows(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await open_rooms_to(stage, [ana])
    assert "Leave the level out" in await ana.command("solo", room="tourist", level="easy")
    await ana.command("solo", room="tourist")
    offer = ana.sees()[-1]
    for forged, reason in (
        ("tourist:0:0:habanero:2:1:1", "switched on since"),
        ("luxury:10000:0:habanero:2:1:1", "To climb to Luxury"),
        ("tourist:100:0:habanero:3:1:1", "not 3"),
        ("tourist:100:0:habanero:2:0:1", "don't know"),
        ("passport:0:0:habanero:2:1:1", "don't know"),
    ):
        assert reason in await ana.forge(f"t1:ladder:{forged}", offer)
    assert endings(stage.database) == {} and chips(stage) == 1000
    await ana.press("Play for 100 chips", offer)
    assert "already sit" in await ana.press("Play for 100 chips", offer)
    await finish(stage, 0)
    assert "no seat" in await bea.press("Up to Priority")
    assert chips(stage) == 1100


async def test_a_room_that_a_win_opens_is_open_everywhere_and_opens_only_once(stage):
    ana = stage.person("Ana", place=OWN_CHAT)
    await ana.command("solo")
    await finish(stage, 0)
    assert "Tourist opens" in ana.hand().text
    await ana.press("Up to Tourist")
    await finish(stage, 0)
    assert "Priority opens" in ana.hand().text
    await ana.command("profile")
    await ana.press("Level and chips")
    assert "Rooms: Passport, Tourist, Priority\n" in ana.sees()[-1].alt
    await ana.command("solo")
    await finish(stage, 0)
    assert "level 3" in ana.hand().text and "opens" not in ana.hand().text
    async with stage.club.db.transaction() as tx:
        await Ledger(stage.club.db, stage.clock).admit(tx, 1, ana.caller.person.id, "Ana", Room.PRIORITY)


@pytest.mark.parametrize(
    ("mode", "players", "winners", "offer", "gain"),
    [
        ("cabrero", 3, (0, 1), "at least 50 chips", 50),
        ("cabron", 3, (0,), "200 chips", 200),
        ("classic", 4, (0, 2), "100 chips", 100),
    ],
)
async def test_the_offer_says_what_a_win_pays(stage, mode, players, winners, offer, gain):
    ana = stage.person("Ana")
    await open_rooms_to(stage, [ana])
    await ana.command("solo", room="tourist", mode=mode, players=players)
    assert f"A win pays {offer}." in ana.sees()[-1].text
    await ana.press("Play for 100 chips")
    await finish(stage, *winners)
    assert chips(stage) == 1000 + gain
