import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.discord.draft import Draft
from adapters.discord.markup import markdown, with_notice, without_notice
from bot.language.text import Span, plain
from bot.ui.screen import MAX_ALT, MAX_TEXT, Screen
from tests.rigs.discord.reading import read, stray_markup

PIECES = [
    *"*_~|`\\[]()<>#-:@ \na1.",
    "@everyone",
    "<@1>",
    "<t:1:R>",
    "https://",
    "discord.gg/",
    "www.a.example",
    "discord。gg/a",
    "steam://",
    "a@b",
    "</tute play:1>",
    "<tel:+1555>",
    "<:a:1>",
    ":joy:",
    "> ",
]
words = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(st.builds(Span, words, st.booleans(), st.none(), st.none(), st.just(False)), max_size=3))
def test_any_text_reads_as_it_was_written(spans):
    written = markdown(tuple(spans))
    assert read(written, {}) == plain(spans)
    assert not stray_markup(written)
    assert without_notice(written) == written


def test_the_rig_can_tell_live_markup():
    for live in (
        "_a_",
        "**a",
        "[a](b)",
        "<#1>",
        "@everyone",
        "https://a.example",
        "a.com",
        "a@b",
        "# a",
        "1. a",
        ":joy:",
    ):
        assert stray_markup(live), live


def test_only_a_mention_span_may_notify():
    draft = Draft.of(Screen((Span("<@7> "), Span("Ana", mention="8"), Span(" 90 s", until=1234))), None)
    assert draft.content.endswith("<@8><t:1234:R>")
    assert draft.to_send()["allowed_mentions"].to_dict() == {"parse": [], "users": [8]}


def test_the_longest_screen_in_words_fits_and_keeps_its_notice():
    content = Draft.of(Screen((Span("*" * MAX_TEXT),), alt="_" * MAX_ALT), None, "Not your turn.").content
    assert len(content) <= 2000
    assert content.endswith("…\n> **Not your turn.**")
    assert not stray_markup(content)


def test_a_notice_comes_off_again():
    assert without_notice(with_notice("Trumps: oros", "One.\nTwo.")) == "Trumps: oros"
