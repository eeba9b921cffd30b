import pytest

from bot.language.text import lines
from bot.language.words import LANGUAGES, Languages
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen
from tests.phone import SUBJECTS, samples_of
from tests.rigs.phone import misfits

WORDS = Languages()
AT_MOST_FIVE_BUTTONS = {"top", "top, by game", "top, pairs", "top, open club", "top, empty"}


@pytest.mark.every("subject")
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("subject", SUBJECTS)
async def test_every_screen_is_seen_whole_on_a_phone(subject, language, tmp_path):
    screens = await samples_of(subject, WORDS[language], tmp_path)
    assert screens
    found = [f"{name}: {misfit}" for name, screen in screens.items() for misfit in misfits(screen)]
    assert not found, "\n".join(found)
    for name in screens.keys() & AT_MOST_FIVE_BUTTONS:
        assert sum(map(len, screens[name].buttons)) <= 5, name


def test_the_measure_finds_what_does_not_fit():
    def row(count, label):
        return Screen(lines("Hello"), buttons=((Button(label, "id"),) * count,))

    assert misfits(row(4, "12 ⚔️")) == []
    assert [misfit[:13] for misfit in misfits(row(5, "12 ⚔️"))] == ["Discord wraps"]
    assert "Telegram cuts" in misfits(row(3, "Jouer quand même"))[0]
    assert len(misfits(Screen(lines(*["A line"] * 30)))) == 2
    assert len(misfits(Screen(lines("https://" + "w" * 1000)))) == 2


def test_the_measure_counts_a_hands_other_buttons():
    def hand(others):
        card = Button("12 ⚔️", button_id(Verb.PLAY, 1, 0, 1, "12e"))
        return Screen(lines("Hello"), buttons=((card,), (Button("Rules", "id"),) * others))

    assert (misfits(hand(3)), misfits(hand(4))) == ([], ["4 buttons besides cards and calls"])
