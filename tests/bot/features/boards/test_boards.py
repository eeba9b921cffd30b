"""Pairs, today and this week; the open club's board; and other people's profiles."""

from bot.ledger.profiles import ProfilePart
from bot.model.people import Place
from bot.routing.feature import Feature
from engine.players import Level
from tests.bot.features.boards.test_pages import rows
from tests.bot.ledger.books import ABROAD, DAY, id_of, labels, notice, said


async def board(books, who="Ana", **options):
    return [row[1:] for row in rows(await books.command(who, "top", options))]


async def test_today_and_this_week_begin_at_midnight_and_on_monday(books):
    await books.play("Ana", "Bruno")  # on Thursday, 1 January
    books.clock.jump(3 * DAY)
    await books.play("Bruno", "Ana", times=2)
    assert await board(books, by="wins", period="today") == [("Bruno", "2"), ("Ana", "0")]
    assert await board(books, by="wins", period="week") == [("Bruno", "2"), ("Ana", "1")]
    change = round((await books.player("Bruno")).mu) - 1478
    assert (await board(books, period="today"))[0] == ("Bruno", f"+{change}")
    books.clock.jump(DAY)
    assert await board(books, by="wins", period="week") == []
    await books.play("Ana", "Carla")
    assert await board(books, by="points", period="week") == [("Ana", "20"), ("Carla", "5")]
    assert len(await books.db.read("SELECT DISTINCT period FROM scores")) == 4


async def test_pairs_are_ranked_by_their_wins_against_people(books):
    await books.play("Ana", "Bruno", "Carla", "Dani", times=2)
    await books.play("Dani", "Ana", "Bruno", Level.EASY)
    await books.play("Ana", Level.EASY, "Eva", Level.EASY)
    await books.play("Ana", "Bruno", "Carla", "Dani", gone=[2])
    page = await books.command("Dani", "top", {"by": "pairs"})
    assert said(page).splitlines()[1:] == [
        "Dani: #2 of 2",
        "Wins as a pair · All time",
        "🥇 Ana + Carla · 2 · 3 matches",
        "🥈 Bruno + Dani · 1 · 4 matches 👈",
    ]
    await books.forget(id_of("Carla"))
    assert await board(books, by="pairs", period="today") == [("Bruno + Dani", "1")]


async def test_top_opens_on_a_board_that_has_someone(books):
    async def opens_on(**options):
        page = (await books.command("Ana", "top", options)).page
        assert page.scene.rows
        return page.text[0].text, page.scene.title, page.scene.subtitle.split(",")[0]

    await books.play("Eva", "Fede", place=Place("discord", "300", "1"), abroad=[1])
    assert "Open club" in (await opens_on())[0]
    await books.command("Ana", "daily")
    assert (await opens_on())[1] == "Chips"
    await books.play("Ana", Level.EASY)
    assert (await opens_on(period="today"))[1:] == ("Experience", "Today")
    assert rows(await books.press("Ana", "Leaderboard", await books.command("Ana", "profile")))
    await books.set("New season", "Begin season 2")
    assert (await opens_on())[1:] == ("Experience", "Season 1")


async def test_the_open_club_shows_from_anywhere_and_never_learns_a_name(books):
    await books.play("Ana", "Bruno", abroad=[1])
    for page in (
        await books.page("Ana", "top", "Other boards", "Open club", options={"by": "rating"}),
        await books.command("Bruno", "top", {"where": "open"}, place=ABROAD),
    ):
        assert rows(page) == [("–", "anA", "1522"), ("–", "onurB", "1478")]
    menu = await books.press("Ana", "Other boards", page)
    assert labels(menu) == ["Rating", "Experience", "Wins", "Day", "Week", "Month", "Ever", "‹ Back"]
    assert rows(await books.press("Ana", "Experience", menu))[0][1:] == ("anA", "20")
    assert "Rating in the open club: 1522 · provisional" in said(await books.command("Ana", "profile"))
    assert "no chips" in notice(await books.command("Ana", "top", {"where": "open", "by": "chips"}))
    assert {row[0] for row in await books.db.read("SELECT name FROM players")} == {"anA", "onurB"}
    await books.play("Carla", "Ana")
    assert "🌍 Open club: 1522 · provisional" in said(await books.command("Ana", "profile"))
    assert (
        rows(await books.page("Ana", "top", "Other boards", "Open club", "Other boards", "Here"))[0][1]
        == "Carla"
    )


async def test_the_open_club_is_not_shown_where_other_chats_are_off_and_never_shows_the_barred(books):
    await books.play("Ana", "Bruno", abroad=[1])
    async with books.db.transaction() as tx:
        await tx.write("INSERT INTO barred (person) VALUES ('discord:ana')")
    assert rows(await books.command("Eva", "top", {"where": "open"})) == [("–", "onurB", "1478")]
    assert "against Someone" in said(await books.page("Bruno", "profile", "Last matches"))
    button = await books.command("Eva", "top")
    await books.set("Other chats", "Switched off")
    assert "switched off" in notice(await books.command("Eva", "top", {"where": "open"}))
    assert "switched off" in notice(await books.press("Eva", "Other boards", button))
    assert not rows(await books.command("Eva", "top"))


async def test_ones_own_profile_covers_the_open_club_and_in_private_every_community(books):
    private = Place("discord", "7", "7", private=True)
    await books.play("Ana", "Bruno", abroad=[1])
    await books.play("Carla", "Ana", place=ABROAD)
    await books.play("Ana", Level.EASY)
    assert "Wins: 2 of 2" in said(await books.command("Ana", "profile"))
    history = await books.page("Ana", "profile", "Last matches")
    assert (
        history.private
        and "Habanero against onurB · +22 🌍" in said(history)
        and "Carla" not in said(history)
    )
    assert "Wins: 2 of 3" in said(await books.command("Ana", "profile", place=private))
    as_others_see_it = await books.press("Eva", "Last matches", await books.command("Ana", "profile"))
    assert said(as_others_see_it).splitlines()[1:] == ["1 ✅ Habanero against computers"]


async def test_alone_no_board_is_offered_that_needs_other_people(books):
    alone = {"place": Place("web", "1", "1", private=True)}
    empty = await books.command("Ana", "top", **alone)
    assert "Finish a match" in said(empty) and labels(empty) == ["My profile"]
    await books.play("Ana", Level.EASY, **alone)
    assert labels(await books.page("Ana", "top", "Other boards", **alone))[:3] == [
        "Experience",
        "Chips",
        "Day",
    ]
    assert "you play alone" in notice(await books.command("Ana", "top", {"by": "wins"}, **alone))


async def test_namesakes_on_a_board_are_told_apart(books):
    await books.play("Ana", "Bruno")
    async with books.db.transaction() as tx:
        await tx.write("UPDATE players SET name = 'Ana'")
    assert await board(books) == [("Ana (1)", "1522"), ("Ana (2)", "1478")]


async def test_todays_chips_are_offered_with_the_level_until_they_are_claimed(books):
    claimed = await books.page("Ana", "profile", "Level and chips", "🪙 +200 chips")
    assert "1,200" in claimed.toast and "Chips: 1,200" in said(claimed) and labels(claimed) == ["‹ Back"]


async def test_someone_elses_profile_has_the_head_to_head_record_and_nothing_of_the_open_club(books):
    await books.play("Ana", "Bruno", times=3)
    await books.play("Bruno", "Ana", "Carla")
    await books.play("Carla", "Ana", "Bruno")
    await books.play("Ana", "Carla", "Bruno", "Dani")
    await books.play("Bruno", "Ana", abroad=[1])
    card = said(await books.command("Ana", "profile", {"player": "bruno"}))
    assert card.startswith("Bruno\n") and "Open club" not in card
    assert "⚔️ Ana 3, Bruno 1 · 5 matches\n🤝 Won together: 1 of 1" in card
    assert "No match against Eva yet" in said(await books.command("Eva", "profile", {"player": "bruno"}))
    assert await books.command("Ana", "profile", {"player": "ana"}) == await books.command("Ana", "profile")
    assert "no match here" in notice(await books.command("Ana", "profile", {"player": "nobody"}))


async def test_a_button_reaches_no_profile_outside_its_community(books):
    await books.play("Ana", "Bruno", abroad=[1])
    await books.play("Carla", "Dani", place=ABROAD)
    for player in range(1, 5):
        assert "no longer here" in notice(await books.forge("Eva", f"t1:me:{player}:record"))


async def test_wins_can_be_seen_for_each_game_that_was_played(books):
    await books.play("Ana", "Bruno")
    await books.play("Ana", "Bruno", "Carla")
    menu = await books.page("Ana", "top", "Other boards", "By game", options={"by": "wins"})
    titles = [(await books.press("Ana", label, menu)).page.scene.title for label in labels(menu)[:-1]]
    assert titles == ["Wins", "Wins in Habanero", "Wins in Cabrón"]


async def test_the_buttons_of_the_first_release_keep_their_meaning(books):
    await books.play("Ana", "Bruno")
    await books.set("New season", "Begin season 2")
    for button, shown in (
        ("rating:0::0:1:b", ("Rating", "Season 2")),
        ("wins:1:habanero:0:0:t2", ("Wins in Habanero", "January 2026")),
        ("points:0::1:1:s", ("Experience", "Season 1, ended Jan 1, 2026")),
    ):
        scene = (await books.forge("Ana", f"t1:top:{button}")).page.scene
        assert (scene.title, scene.subtitle) == shown
    assert said(await books.forge("Bruno", "t1:me")).startswith("Bruno")


async def test_other_features_add_their_honours_to_whoevers_profile_is_shown(books):
    async def trophies(w, query):
        return ProfilePart(note="🏆 2" if query.here.name == "Bruno" else "")

    async def rung(w, query):
        return ProfilePart(note=f"🪜 {query.here.points}")

    books.features.add("trophies", Feature(profile=trophies))
    books.features.add("rungs", Feature(profile=rung))
    await books.play("Ana", "Bruno")
    assert "🪜 20" in said(await books.command("Ana", "profile")).splitlines()
    assert "🏆 2 · 🪜 5" in said(await books.command("Ana", "profile", {"player": "bruno"})).splitlines()
