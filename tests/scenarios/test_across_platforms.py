"""One bot on Discord and Telegram at once, with people in every kind of chat."""

import re

import pytest

from bot.ui.buttons import Verb, parse_button
from tests.rigs import audit
from tests.rigs.both import open_stage
from tests.rigs.play import cards_on, in_turn, move
from tests.rigs.sketches import Sketcher
from tests.rigs.watching import stored
from tests.trials.leaks import Secrets

CODE = re.compile(r"\b[A-Z0-9]{4}-[A-Z0-9]{4}\b")


@pytest.fixture
async def both(tmp_path):
    async with open_stage(tmp_path, painter=Sketcher()) as opened:
        yield opened


def offering(person, verb):
    """The newest message in sight with this button, in whatever language, and the button."""
    found = ((s, b) for s in reversed(person.sees()) for b in s.buttons if parse_button(b.id)[0] == verb)
    return next(found, None)


async def tap(person, verb):
    found = offering(person, verb)
    assert found, f"{person.name} sees no {verb} in {person.sees()}"
    return await person.press(found[1].label, found[0])


def invitation_of(host):
    """The sentence to forward, and its link."""
    page = next(seen for seen in reversed(host.sees()) if CODE.search(seen.text))
    assert page.private
    return page.text, re.search(r"https://t\.me/\S+", page.text)[0]


async def play(stage, people, secrets, table, moves=60):
    for number in range(moves):
        if (now := await stored(stage, table)).ending:
            return
        if number % 5 == 0:
            await secrets.check([now], [])
        person = in_turn(people)
        await (move(person) if person else stage.advance(2))


@pytest.mark.slow
async def test_a_match_and_its_rematch_from_four_kinds_of_chat_in_three_languages(both):
    discord, telegram = both.discord, both.telegram
    people = ana, bruno, chloe, dani = (
        discord.person("Ana"),
        discord.person("Bruno", language="es").in_private(),
        telegram.person("Chloé", language="fr"),
        telegram.person("Dani", language="es").in_private(),
    )
    secrets = Secrets(both, people)
    await ana.command("play", mode="classic", hands=1, tute=False)
    await tap(ana, Verb.INVITE)
    sentence, link = invitation_of(ana)
    await bruno.command("join", code=sentence)
    await chloe.type(f"/join {CODE.search(sentence)[0].lower()}")
    await dani.open_link(link)
    await tap(ana, Verb.START)
    await tap(chloe, Verb.HAND)  # only the commands of her French menu can be answered in private
    for person, words in zip(people, ("Your cards", "Tus cartas", "cartes", "Tus cartas"), strict=True):
        assert len(cards_on(person.hand())) == 10, person.sees()
        assert words in person.hand().alt

    await play(both, people, secrets, 1, moves=13)
    await both.restart(downtime=600)
    await tap(ana, Verb.HAND)  # only hers was reached by a token
    await play(both, people, secrets, 1)
    for person, verb in ((dani, Verb.REMATCH), (ana, Verb.JOIN), (bruno, Verb.REMATCH), (chloe, Verb.JOIN)):
        await tap(person, verb)
    await play(both, people, secrets, 2)

    first, second = await stored(both, 1), await stored(both, 2)
    assert audit.endings(both.database) == {1: "played", 2: "played"}
    assert not audit.faults_in(both.database)
    assert first.in_open_club
    assert {(s.person, s.place) for s in first.taken} == {(s.person, s.place) for s in second.taken}
    assert [(d.place.platform, d.language) for d in first.displays] == [("discord", "en"), ("telegram", "fr")]
    assert set(second.displays) == set(first.displays)
    for person in people:
        assert offering(person, Verb.REMATCH)[1].id == "t1:again:2"
        read = " ".join(seen.text + seen.alt for seen in person.sees())
        assert not [other.name for other in people if other is not person and other.name in read]


@pytest.mark.slow
@pytest.mark.parametrize("pace", ["normal", "slow"])
async def test_calls_in_a_private_chat_come_and_go_and_leave_one_hand(both, pace):
    people = ana, bea = both.discord.person("Ana").in_private(), both.telegram.person("Bea").in_private()
    await ana.command("play", mode="habanero", invite=True, pace=pace)
    await tap(ana, Verb.INVITE)
    await bea.open_link(invitation_of(ana)[1])
    await tap(bea, Verb.START)
    for _ in range(6):
        assert [len([seen for seen in person.sees() if cards_on(seen)]) for person in people] == [1, 1]
        if offering(person := in_turn(people), Verb.HAND):
            await tap(person, Verb.HAND)
        await move(person)
