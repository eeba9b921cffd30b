"""Which command a message asks for, by any of its names in any language."""

from contextlib import suppress
from typing import NamedTuple

from adapters.telegram.markup import tappable
from adapters.telegram.menu import TYPED, typed_name
from adapters.telegram.typed_options import LONGEST_ECHO, TypedOptions, fold, nearest
from bot.club import COMMANDS
from bot.language.words import LANGUAGES, Languages, Refused, Words, mark

START, SENTENCE, UNKNOWN = "start", "sentence", ""
# What people try besides the menu's names, mostly because a button or a page is called that.
_OTHER_NAMES = {
    "tournament": mark("championship"),
    "learn": mark("tutorial"),
    "join": mark("sit"),
    "top": mark("leaderboard"),
}

# Every bot has these, so in a group they are this bot's only if they name it.
_ANY_BOTS = ("play", START, "help")


class Typed(NamedTuple):
    name: str  # a declared command's, or one of the three above
    words: str


class TypedCommands:
    def __init__(self, languages: Languages, options: TypedOptions) -> None:
        self._options = options
        every = [languages[language] for language in LANGUAGES]
        names = {typed_name(w, name): name for w in every for name in COMMANDS}
        names |= {w(name): name for w in every for name in COMMANDS} | {START: START}
        names |= {
            word: name
            for name, words in _OTHER_NAMES.items()
            if name in COMMANDS
            for w in every
            for word in w(words).split()
        }
        self._names = {fold(spelling): name for spelling, name in names.items()}
        self._spellings = [*names, *options.modes()]

    def read(self, text: str, bot: str, *, private: bool) -> Typed | None:
        """The command in a message, and its words. None if it is not meant for this bot."""
        head, words = _first_word(text)
        word, _, addressee = head.lower().removeprefix("/").partition("@")
        if not head.startswith("/") or addressee not in ("", bot.lower()):
            return Typed(SENTENCE, text) if private else None
        surely_ours, name = private or bool(addressee), self._names.get(fold(word))
        if word in _ANY_BOTS and not surely_ours:
            return None
        if name == "play":
            return self._after_tute(words)
        if name:
            return Typed(name, words)
        if self._options.is_mode(word):
            return Typed("play", f"{word} {words}")
        return Typed(UNKNOWN, word) if surely_ours else None

    def correction(self, w: Words, word: str, suffix: str) -> str | None:
        """Suggest the command that an unknown one is near to. `suffix` names the bot, in a group."""
        meant = nearest(word, [typed_name(w, name) for name in COMMANDS]) or nearest(word, self._spellings)
        if meant is None:
            return None
        command = tappable(f"/{fold(meant, whole=True)}{suffix}")
        return w("I don't know /{word}. Did you mean {command}?", word=word[:LONGEST_ECHO], command=command)

    def _after_tute(self, words: str) -> Typed:
        """Read the words after /tute: a table's options or else, as on Discord, another command."""
        with suppress(Refused):
            self._options.read("play", words)
            return Typed("play", words)
        second, rest = _first_word(words)
        name = self._names.get(fold(second))
        return Typed(name, rest) if name else Typed("play", words)


def typed_names(w: Words, suffix: str) -> dict[str, str]:
    """How each command is written in a sentence of the bot's."""
    return {name: tappable(f"/{typed_name(w, name)}{suffix}") for name in TYPED}


def _first_word(text: str) -> tuple[str, str]:
    first, rest = [*text.split(maxsplit=1), "", ""][:2]
    return first, rest
