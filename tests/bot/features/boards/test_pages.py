"""The leaderboard and the profile."""

import io

import pytest
from PIL import Image

from bot.model.people import shown_name
from bot.model.rooms import Room
from engine.modes import Mode
from engine.players import Level
from tests.bot.ledger.books import DAY, labels, length, match_where, notice, refused, said
from tests.rigs.stage import shared_painter


def rows(reply):
    return [(row.place, row.name, row.figure) for row in reply.page.scene.rows]


async def test_one_lucky_win_tops_no_board(books):
    for people in (("Ana", "Bruno"), ("Bruno", "Ana")) * 2:
        await books.play(*people)
    assert [place for place, _, _ in rows(await books.command("Ana", "top"))] == ["–", "–"]
    await books.play("Ana", "Bruno")
    await books.play("Lucky", "Ana")
    for period in ("month", "all"):
        page = await books.command("Lucky", "top", {"period": period})
        assert [place for place, _, _ in rows(page)] == ["1", "2", "–"]
    lucky, best = (await books.player("Lucky")).mu, max(await books.figures("mu", "Ana", "Bruno"))
    assert lucky > best
    assert f"– Lucky · {round(lucky)} · provisional 👈" in said(page)
    assert rows(page)[0][2] == str(round(best))


async def test_pages_list_everyone_once_and_always_show_the_caller(books):
    for n in range(25):
        await books.give(f"P{n}", days=(24 - n) // 3)
    page, seen = await books.command("P23", "top", {"by": "chips"}), []
    first = page
    for number in (1, 2, 3):
        assert f"page {number} of 3" in said(page)
        assert said(page).count("👈") == 1 and "#23 P23 · 1,000 👈" in said(page)
        assert all(f"{name} · {figure}" in said(page) for _, name, figure in rows(page))
        seen += rows(page)
        page = await books.press("P23", "▶", page)
    assert [name for _, name, _ in seen] == [f"P{n}" for n in range(25)]
    assert [int(place) for place, _, _ in seen] == [1] + [2 + n // 3 * 3 for n in range(24)]
    for who, number in (("P9", 1), ("P10", 2), ("P19", 2), ("P20", 3)):
        assert f"page {number} of 3" in said(await books.press(who, "Me", first))
    assert "Eva: not ranked yet" in said(await books.press("Eva", "Me", first))
    assert labels(first) == ["◀", "Me", "▶", "My profile"]
    assert "page 1 of 3" in said(await books.press("P23", "⏮", page))
    assert await books.player("Eva") is None


async def test_boards_by_month_and_by_mode(books):
    await books.give("Ana", "Bruno", "Carla", points=75)
    await books.play("Ana", "Bruno", times=2)
    await books.play("Ana", Level.EASY)
    books.clock.jump(31 * DAY)
    await books.play("Bruno", "Ana", "Carla", room=Room.TOURIST)

    async def board(**options):
        return [row[1:] for row in rows(await books.command("Ana", "top", options))]

    assert await board(by="wins") == [("Ana", "2"), ("Bruno", "1"), ("Carla", "0")]
    assert await board(by="wins", period="month") == [("Bruno", "1"), ("Ana", "0"), ("Carla", "0")]
    assert await board(mode="habanero") == [("Ana", "2"), ("Bruno", "0")]
    assert await board(mode="habanero", period="month") == []
    assert await board(by="points") == [("Ana", "70"), ("Bruno", "70"), ("Carla", "10")]
    assert await board(by="points", period="month") == [("Bruno", "60"), ("Ana", "10"), ("Carla", "10")]
    assert await board(by="chips", period="month") == [("Bruno", "+200"), ("Ana", "−100"), ("Carla", "−100")]
    assert "February 2026" in said(await books.command("Ana", "top", {"period": "month"}))
    assert "Only wins" in notice(await books.command("Ana", "top", {"by": "chips", "mode": "cabron"}))


async def test_a_new_season_archives_the_boards_and_erases_nothing(books):
    await books.give("Ana", "Bruno", points=75)
    await books.play("Ana", "Bruno", room=Room.TOURIST, times=5)
    measures = ("Rating", "Experience", "Wins", "Chips")
    old = [
        rows(await books.command("Ana", "top", {"by": by})) for by in ("rating", "points", "wins", "chips")
    ]
    straddling = await books.start("Bruno", "Ana", room=Room.TOURIST)
    await books.set("New season", "Begin season 2")
    for period in ("all", "month"):
        assert rows(await books.command("Ana", "top", {"by": "rating", "period": period})) == []
    await books.finish(straddling)
    page = await books.command("Ana", "top")
    assert rows(page) == [("–", "Bruno", "1522"), ("–", "Ana", "1478")]
    page = await books.page("Ana", "top", "Other boards", "‹ Season 1", "Other boards")
    assert "Season 1, ended Jan 1, 2026" in said(page)
    assert [rows(await books.press("Ana", by, page)) for by in measures] == old
    card = await books.command("Ana", "profile")
    assert "285 / 375 XP" in said(await books.press("Ana", "Level and chips", card))
    assert "Wins: 5 of 6" in said(card)
    assert card.page.scene.ratings == (1500, 1478)


@pytest.mark.slow
async def test_a_profile_tells_a_whole_record(books):
    forty = match_where(
        Mode.HABANERO,
        2,
        lambda m: m.winners == (0,) and [(s.seat, s.song.points) for s in m.hand.songs] == [(0, 40)],
    )
    tute = match_where(Mode.HABANERO, 2, lambda m: m.hand.tute_caller == 0)
    quiet = match_where(Mode.CLASSIC, 4, lambda m: m.winners == (0, 2) and not m.hand.songs)
    await books.play("Ana", "Bruno", "Carla", "Dani", match=quiet, times=2)
    await books.play("Ana", "Carla", "Bruno", "Dani", match=quiet)
    await books.play("Bruno", "Ana", "Carla", "Dani", match=quiet)
    await books.play("Ana", "Bruno", match=forty)
    await books.play("Ana", Level.EASY, match=tute)
    card = await books.command("Ana", "profile")
    ratings = card.page.scene.ratings
    assert len(ratings) == 6 and ratings[0] == 1500 and ratings[-1] == round((await books.player("Ana")).mu)
    assert said(card).splitlines() == [
        "Ana",
        f"Rating: {ratings[-1]} · #1",
        "Wins: 5 of 6",
        "Streak: 2",
        f"The rating went from 1500 to {ratings[-1]}, between 1500 and {max(ratings)}.",
        "Last matches ✅✅✅❌✅✅",
    ]
    level = await books.press("Bruno", "Level and chips", card)
    assert said(level).splitlines() == [
        "Ana",
        "🔒 Priority opens in 270 XP, or with a solo win in Tourist.",
        "Level 3 · 105 / 150 XP",
        "Rooms: Passport, Tourist",
        "Chips: 1,000",
        "Streak: 2",
        "Best streak: 3",
        "Forties: 1",
        "Tutes: 1",
        "Best partner: Carla",
    ]
    history = await books.press("Ana", "Last matches", card)
    assert said(history).splitlines()[:5] == [
        "Ana · Last matches",
        "1 ✅ Habanero against computers",
        f"2 ✅ Habanero against Bruno · +{ratings[5] - ratings[4]}",
        f"3 ❌ Classic pairs against Bruno and Carla · −{ratings[3] - ratings[4]}",
        f"4 ✅ Classic pairs against Carla and Dani · +{ratings[3] - ratings[2]}",
    ]
    assert [button.id for button in history.page.buttons[0]] == [f"t1:review:{n}:1" for n in (6, 5, 4)]
    assert said(await books.press("Bruno", "Wins by game", history)).splitlines()[1:] == [
        "Classic pairs · 3 of 4",
        "Habanero · 1 of 1",
        "Against computers · 1 of 1",
    ]
    assert card.page.scene.recent == (True, True, True, False, True, True)
    assert level.page.scene.progress == 30 / 75


async def test_top_opens_on_points_until_someone_has_a_rating(books):
    await books.play("Ana", Level.EASY)
    assert rows(await books.command("Ana", "top")) == [("1", "Ana", "20")]
    await books.play("Ana", "Bruno")
    assert (await books.command("Ana", "top")).page.scene.title == "Rating"


async def test_a_new_name_replaces_the_old_on_the_board(books):
    await books.play("Ana", "Bruno")
    await books.command("ANA", "profile")
    assert rows(await books.command("Bruno", "top"))[0][1] == "ANA"


async def test_public_pages_speak_the_community_s_language(books):
    await books.set("Language", "Español")
    assert "Nivel 1" in said(await books.page("Ana", "profile", "Nivel y fichas", language="fr"))
    assert "jetons" in said(await books.command("Ana", "daily", language="fr"))


async def test_forged_buttons_are_refused_or_land_on_a_real_page(books):
    for forged in (
        "",
        ":x:0::0:1",
        ":rating:0:cabron:0:1",
        ":rating:0::1:1",
        ":wins:0:x:0:1",
        ":wins:0::0:-1",
    ):
        assert notice(await books.forge("Ana", f"t1:top{forged}")) == "I don't know that button."
    await books.play("Ana", "Bruno")
    assert len(rows(await books.forge("Ana", "t1:top:wins:0::0:999999999999999"))) == 2


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "es", "fr"])
async def test_every_page_fits_with_the_longest_names_and_large_figures(books, language):
    names = [f"{n:x}" + "🃏" * 127 for n in range(12)]
    await books.give(*names, points=2600, days=60)
    for mode in (Mode.CLASSIC, Mode.HABANERO):
        await books.play(*names[4 : 4 + mode.player_counts[0]], mode=mode)
    await books.play(*names[4:7], mode=Mode.CABRERO, winners=(0, 1))
    await books.play(names[4], Level.EASY)
    for first in (0, 4, 4, 4, 8):
        table = await books.play(*names[first : first + 4], mode=Mode.CABRON, room=Room.BUSINESS)
    summary = await books.summary(table, language)
    assert summary.count("🎉") == 4 and length(summary) <= 550
    async with books.db.transaction() as tx:
        await tx.write("UPDATE scores SET figure = 9999999, matches = 99999, provisional = player % 2")
        await tx.write(
            "UPDATE players SET points = 9999999, forties = 99999, tutes = 9999, best_streak = 999"
        )
    # Every answer is checked against the platforms' limits on its way out.
    first_page = await books.command(names[4], "top", {"by": "wins"}, language=language)
    seen, pages = set(), [first_page]
    for page in pages:
        for button in (button for row in page.page.buttons for button in row):
            if button.id not in seen and button.id.startswith(("t1:me", "t1:top:wins:0")):
                seen.add(button.id)
                pages.append(await books.forge(names[4], button.id, language=language))
    assert len(pages) > 20 and not any(refused(page) for page in pages)
    for scene in {(type(s), bool(getattr(s, "level", ""))): s for p in pages if (s := p.page.scene)}.values():
        assert Image.open(io.BytesIO(shared_painter().paint(scene))).width <= 1280


def test_a_name_stays_on_its_line_and_cannot_turn_the_text_around():
    assert shown_name(" Ana\n#1 \u202eBruno\x00 ") == "Ana #1 Bruno"
    assert shown_name("🃏" * 20, 8) == "🃏🃏🃏…"
    assert shown_name("\u202e") == "?"
