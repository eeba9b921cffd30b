"""A command's options as people type them: words in any order and any language, as in `cabron 4p 2`."""

import re
from collections.abc import Iterator, Mapping

from anyascii import anyascii

from bot.handlers.commands import COMMANDS, HANDS, PLAYERS, TUTE, Option, Value
from bot.language.words import LANGUAGES, Languages, Refused, Words, mark
from engine.modes import Mode
from engine.players import Level

_MOST_WORDS = 16
_LONGEST_PHRASE = 4
_LONGEST_ECHO = 16
_BUTTON = "c1"  # versioned like `bot.ui.buttons.PREFIX`

# For choices whose label is not the one word that people type. The first word is the one to suggest.
_SHORT: dict[Value, str] = {
    Mode.CLASSIC: mark("pairs classic"),
    Level.EXPERT: mark("expert hard"),
    "all": mark("ever all"),
    "month": mark("month monthly"),
}

_Meanings = dict[str, Value]  # by option; "normal" is both a pace and a level


class TypedOptions:
    def __init__(self, languages: Languages) -> None:
        self._commands = {
            _fold(languages[language](name)): name for name in COMMANDS for language in LANGUAGES
        }
        self._known: dict[str, dict[str, _Meanings]] = {name: {} for name in COMMANDS}
        for command in COMMANDS.values():
            for option in command.options:
                for language in LANGUAGES:
                    for value, spellings in _spellings(languages[language], option):
                        for spelling in spellings:
                            self._known[command.name].setdefault(_fold(spelling), {})[option.name] = value

    def command(self, word: str) -> str | None:
        """The command that has this name in any language."""
        return self._commands.get(_fold(word))

    def read(self, command: str, typed: str) -> dict[str, Value]:
        """Raises `Refused`. A command without options ignores what follows it."""
        if not COMMANDS[command].options:
            return {}
        options: dict[str, Value] = {}
        said: dict[str, str] = {}
        # Words with one meaning choose first, and the others take what is left.
        for phrase, meanings in sorted(self._phrases(command, typed), key=lambda found: len(found[1])):
            name = next((name for name in reversed(meanings) if name not in options), next(iter(meanings)))
            if options.setdefault(name, meanings[name]) != meanings[name]:
                raise Refused("Choose one: “{first}” or “{second}”.", first=said[name], second=phrase)
            said[name] = phrase
        return options

    def _phrases(self, command: str, typed: str) -> Iterator[tuple[str, _Meanings]]:
        known, words = self._known[command], typed.replace(",", " ").split(maxsplit=_MOST_WORDS)
        while words:
            phrases = (words[:length] for length in range(_LONGEST_PHRASE, 0, -1))
            phrase = next((p for p in phrases if all(map(_fold, p)) and _fold("".join(p)) in known), None)
            if phrase is None:
                raise Refused(
                    "I don't know “{word}”. You can use:\n{valid}",
                    word=words[0][:_LONGEST_ECHO],
                    valid=lambda w: _valid_words(w, command),
                )
            yield " ".join(phrase), known[_fold("".join(phrase))]
            del words[: len(phrase)]


def command_button(command: str, options: Mapping[str, Value]) -> str:
    """The id of a button that runs this command for whoever presses it."""
    return ":".join((_BUTTON, command, *(str(options.get(o.name, "")) for o in COMMANDS[command].options)))


def command_in(button: str) -> tuple[str, dict[str, Value]] | None:
    """None for an id that `command_button` could not have made."""
    command, *words = button.removeprefix(f"{_BUTTON}:").split(":")
    if command not in COMMANDS:
        return None
    options: dict[str, Value] = {
        option.name: value
        for option, word in zip(COMMANDS[command].options, words, strict=False)
        for value in [choice for choice, _ in option.choices] or (True, False)
        if str(value) == word
    }
    return (command, options) if command_button(command, options) == button else None


def _valid_words(w: Words, command: str) -> str:
    options = COMMANDS[command].options
    lines = [f"{w(o.name)}: " + ", ".join(words[0] for _, words in _spellings(w, o)) for o in options]
    if PLAYERS in options:
        lines.append(w("For example: {words}", words="cabrón 4p 2"))
    return "\n".join(lines)


def _spellings(w: Words, option: Option) -> Iterator[tuple[Value, list[str]]]:
    """Each value, and the ways to type it in one language. The first is the one to suggest."""
    if option is TUTE:
        yield True, w("tute with-tute tute-on").split()
        yield False, w("no-tute without-tute tute-off").split()
    for value, label in option.choices:
        if option is PLAYERS:
            bare = [] if value in dict(HANDS.choices) else [str(value)]
            yield value, [f"{value}p", f"{value}{w(option.name)}", f"{value}{w(option.name)[0]}", *bare]
        elif option is HANDS:
            yield value, [str(value), f"{value}{w(option.name)}", f"{value}{w(option.name)[:-1]}"]
        else:
            short = w(_SHORT[value]).split() if value in _SHORT else []
            yield value, [*short, w(label).partition("(")[0].strip().lower(), str(value)]


def _fold(word: str) -> str:
    """Without case, accents or signs, and without the last vowel that tells "lento" from "lenta"."""
    return re.sub(r"(?<=....)[aeo]$", "", re.sub(r"[^a-z0-9]", "", anyascii(word[:64]).lower()))
