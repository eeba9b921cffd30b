import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render.lettering import Face, Lettering

LETTERING = Lettering()


@pytest.mark.parametrize(
    ("raw", "drawn"),
    [
        ("¡Begoña, l’œil à Ångström!", "¡Begoña, l’œil à Ångström!"),
        ("Jose\u0301", "José"),
        ("Инна Σοφία", "Инна Σοφία"),
        ("𝓐𝓷𝓪 Ｌｕｚ", "Ana Luz"),
        ("🌸Ana👩‍👩‍👧 🇪🇸 Luz❤️", "Ana Luz"),
        ("Ana\n\tLuz\x00\u202e\u200b", "Ana Luz"),
        ("李小龍", "LiXiaoLong"),
        ("Z\u0336\u0353\u0354a\u0336\u0359", "Za"),
        ("<3 & _x_", "<3 & _x_"),
        ("1\u202f000", "1 000"),
        ("\u3164\u2800", ""),
    ],
)
def test_names_are_cleaned(raw, drawn):
    assert LETTERING.clean(raw) == drawn


def test_text_shrinks_a_little_before_it_is_cut():
    assert LETTERING.fit("Maximiliano", Face.BOLD, 30, 200) == ("Maximiliano", 30)
    text, size = LETTERING.fit("Maximiliano", Face.BOLD, 30, 150)
    assert text == "Maximiliano"
    assert 24 <= size < 30
    assert LETTERING.fit("Maximiliano", Face.BOLD, 30, 90) == ("Maxi…", 24)


def test_wrapping_loses_no_word():
    goal = "Deux contre deux : l’équipe qui réunit le plus de points gagne la main."
    lines = LETTERING.wrap(goal, Face.PLAIN, 29, 740, 2)
    assert " ".join(lines) == goal
    assert all(LETTERING.width(line, Face.PLAIN, 29) <= 740 for line in lines)


def test_a_short_last_line_is_evened_out():
    assert LETTERING.wrap("Ana y Bruno ganan la partida", Face.BOLD, 30, 330, 2) == (
        "Ana y Bruno",
        "ganan la partida",
    )


def test_french_punctuation_stays_with_its_word():
    assert LETTERING.wrap("Ana chante !", Face.BOLD, 30, 150, 3) == ("Ana", "chante !")


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.text(st.characters(exclude_categories=["Cs"]), max_size=30),
    st.sampled_from(Face),
    st.integers(40, 300),
)
def test_any_text_stays_in_its_room(text, face, room):
    fitted, size = LETTERING.fit(text, face, 28, room)
    assert LETTERING.mask(fitted, face, size, 37).shape[1] <= room + 8
