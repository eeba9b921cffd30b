from functools import cache
from string import Formatter

import pytest
from babel.messages import Message, pofile

from bot.language.words import LANGUAGES, LOCALES, Languages, Refused
from tests.rigs.messages import TEMPLATE, messages_in, template

BOT = LOCALES.parents[1]
FEATURES = sorted(path.parent for path in BOT.glob("features/*/__init__.py"))
PACKAGES = [BOT, *FEATURES, *(path.parent for path in sorted(BOT.parent.glob("adapters/*/locales")))]
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def first_form(message):
    return message if isinstance(message, str) else message[0]


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


@cache
def source(package):
    return {first_form(message) for path in package.rglob("*.py") for message in messages_in(path)}


def own_source(package):
    """Without the features, for the core."""
    paths = (p for p in package.rglob("*.py") if package != BOT or not p.is_relative_to(BOT / "features"))
    return {first_form(message) for path in paths for message in messages_in(path)}


@cache
def entries(language, package=None):
    found = []
    for folder in [package] if package else PACKAGES:
        for path in sorted((LOCALES if folder == BOT else folder / "locales").glob(f"{language}/*.po")):
            with path.open("rb") as catalogue:
                found += [message for message in pofile.read_po(catalogue) if message.id]
    return found


def translated(language, package):
    return {first_form(entry.id) for entry in entries(language, package)}


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_has_every_message(language, package):
    assert own_source(package) - translated(language, package) - translated(language, BOT) == set()


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_has_no_message_that_its_package_no_longer_uses(language, package):
    users = PACKAGES if package == BOT else [package]
    assert translated(language, package).difference(*map(source, users)) == set()


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_keeps_the_values_and_the_bold_of_its_message(language):
    for entry in entries(language):
        pairs = zip(entry.id, entry.string, strict=True) if entry.pluralizable else [(entry.id, entry.string)]
        for english, translated in pairs:
            assert translated, english
            assert not entry.fuzzy, english
            assert fields(translated) - {"n"} == fields(english) - {"n"}, english
            assert translated.count("*") == english.count("*"), english


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_message_has_one_translation(language):
    seen = {}
    clashes = {
        entry.id for entry in entries(language) if seen.setdefault(entry.id, entry.string) != entry.string
    }
    assert clashes == set()


def left_in_english(catalogue):
    """The share of its sentences that only repeat the English. Names and short labels may well."""
    sentences = [entry for entry in catalogue if len(first_form(entry.id).split()) >= 5]
    return sum(first_form(entry.string) == first_form(entry.id) for entry in sentences) / len(sentences)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_language_is_no_copy_of_english_or_of_another(language):
    assert left_in_english(entries(language)) < 0.02
    for other in set(TRANSLATED) - {language}:
        theirs = {entry.id: entry.string for entry in entries(other)}
        copied = sum(theirs.get(entry.id) == entry.string for entry in entries(language))
        assert copied / len(theirs) < 0.25, other


def test_a_template_that_was_only_filled_with_its_own_messages_is_noticed():
    assert left_in_english([Message(entry.id, entry.id) for entry in template()]) == 1


def test_the_template_has_every_message():
    with TEMPLATE.open("rb") as file:
        kept = {entry.id for entry in pofile.read_po(file)}
    assert {entry.id for entry in template()} - kept == set(), "run `make template`"


def test_a_value_is_never_read_as_markup():
    w = Languages()["es"]
    spans = w.rich("▶️ *{name}* to play", name="*{x}*")
    assert [span.text for span in spans if span.bold] == ["*{x}*"]
    assert "{x}" in Refused("Only the host, {name}, can do that.", name="{x}").reason(w)


def test_the_first_locale_that_is_spoken_wins():
    languages = Languages()
    assert languages.first_of("ca", None, "es-419", "fr").language == "es"
    assert languages.first_of("ja").language == "en"
