"""A command's options as people type them: words in any order and any language, as in `cabron 4p 2`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from anyascii import anyascii

from bot.club import COMMANDS
from bot.language.words import LANGUAGES, Languages, Refused, Words, mark
from bot.model.options import Value
from bot.routing.commands import HANDS, MAX_TEXT_OPTION, MODE, PLAYERS, TUTE, Option
from engine.modes import Mode
from engine.players import Level

_MOST_WORDS = 16
_LONGEST_PHRASE = 4
LONGEST_ECHO = 16
_FULL_TABLE = 4  # the one number that means players by itself in any game
# In these, so does any number of players that they take. In the kinds of Tute, it counts hands.
_ASKED_FOR_BY_PLAYERS = (Mode.BRISCA, Mode.GUINOTE)
_ALSO_IN_PAIRS = {
    mode for mode in Mode if _FULL_TABLE in mode.player_counts and mode.rules(_FULL_TABLE).in_pairs
} - {Mode.CLASSIC}

# For choices whose label is not the one word that people type. The first word is the one to suggest.
_SHORT: dict[Value, str] = {
    Mode.CLASSIC: mark("pairs classic"),
    Mode.SUBASTADO: mark("subastado subastao"),
    Level.EXPERT: mark("expert hard"),
    "all": mark("ever all"),
    "month": mark("month monthly"),
    "week": mark("week weekly"),
    "knockout": mark("knockout ko cup"),
}

_FILLERS = mark("a an at for to in of with and game table room pace level please")
_NUMBERS = mark("one two three four five six")
_LENGTHS = mark("games game rounds round")  # what Guiñote and Subastado count, in place of hands
_TWO_PLAYERS = mark("one-on-one head-to-head 1v1 1vs1")

_Meanings = dict[str, Value]  # by option; "normal" is both a pace and a level


class TypedOptions:
    def __init__(self, languages: Languages) -> None:
        self._command_names = [languages[language](name) for name in COMMANDS for language in LANGUAGES]
        self._known: dict[str, dict[str, _Meanings]] = {name: {} for name in COMMANDS}
        self._spelt: dict[str, list[str]] = {name: [] for name in COMMANDS}
        self._fillers = {
            fold(word) for language in LANGUAGES for word in languages[language](_FILLERS).split()
        }
        self._pairs = tuple(fold(languages[code](_SHORT[Mode.CLASSIC]).split()[0]) for code in LANGUAGES)
        self._digits = {
            fold(word): str(number)
            for language in LANGUAGES
            for number, word in enumerate(languages[language](_NUMBERS).split(), 1)
        }
        for command in COMMANDS.values():
            for option in (option for option in command.options if not option.find):
                for language in LANGUAGES:
                    for value, spellings in _spellings(languages[language], option):
                        self._spelt[command.name] += spellings
                        for spelling in spellings:
                            self._known[command.name].setdefault(fold(spelling), {})[option.name] = value

    def is_mode(self, word: str) -> bool:
        return MODE.name in self._known["play"].get(fold(word), ())

    def modes(self) -> list[str]:
        return [spelling for spelling in self._spelt["play"] if self.is_mode(spelling)]

    def read(self, command: str, typed: str) -> dict[str, Value]:
        """Turn words into options. Raises `Refused`. A command without options ignores its words."""
        if not COMMANDS[command].options:
            return {}
        options: dict[str, Value] = {}
        said: dict[str, str] = {}
        for option in COMMANDS[command].options:
            if option.find and (found := option.find(typed[:MAX_TEXT_OPTION])):
                options[option.name], typed = found
        phrases, unknown = self._phrases(command, typed)
        free = next((o for o in COMMANDS[command].options if o.free and not o.find), None)
        if unknown and free is None:
            refusal = self._unknown(command, unknown[0])
            if any(option.name == "name" for option in COMMANDS[command].options):
                raise Refused("{reason}\nA name goes in quotes.", reason=refusal.reason)
            raise refusal
        if unknown and free:
            options[free.name] = " ".join(unknown)[:MAX_TEXT_OPTION]
        if PLAYERS in COMMANDS[command].options:
            games = [Mode(str(m[MODE.name])) for _, m in phrases if MODE.name in m]
            phrases = [(phrase, self._beside(games, phrase, m)) for phrase, m in phrases]
        # Words with one meaning choose first, and the others take what is left.
        for phrase, meanings in sorted(phrases, key=lambda found: len(found[1])):
            name = next((name for name in reversed(meanings) if name not in options), next(iter(meanings)))
            if options.setdefault(name, meanings[name]) != meanings[name]:
                raise Refused("Choose one: “{first}” or “{second}”.", first=said[name], second=phrase)
            said[name] = phrase
        return options

    def _beside(self, games: list[Mode], phrase: str, meanings: _Meanings) -> _Meanings:
        """A phrase's meanings. Beside a game's name, "pairs" or a number may say how many play it."""
        if _ALSO_IN_PAIRS.intersection(games) and fold(phrase).endswith(self._pairs):
            return {PLAYERS.name: _FULL_TABLE}
        counts = {str(n): n for game in games if game in _ASKED_FOR_BY_PLAYERS for n in game.player_counts}
        players = counts.get(self._digits.get(fold(phrase), fold(phrase)))
        return meanings | {PLAYERS.name: players} if players else meanings

    def _phrases(self, command: str, typed: str) -> tuple[list[tuple[str, _Meanings]], list[str]]:
        """Split the words into phrases that name a choice, and the rest."""
        choices, unknown = [], []
        known, words = self._known[command], typed.replace(",", " ").split(maxsplit=_MOST_WORDS)
        while words:
            phrases = (words[:length] for length in range(_LONGEST_PHRASE, 0, -1))
            found = next(((p, key) for p in phrases for key in self._keys(p) if key in known), None)
            if found:
                choices.append((" ".join(found[0]), known[found[1]]))
            elif not known or fold(words[0]) not in self._fillers:
                unknown.append(words[0])
            del words[: len(found[0]) if found else 1]
        return choices, unknown

    def _keys(self, phrase: list[str]) -> tuple[str, ...]:
        """The keys to look a phrase up by: as typed, and with a leading number word in digits."""
        if not all(map(fold, phrase)):
            return ()
        return fold("".join(phrase)), fold(
            "".join([self._digits.get(fold(phrase[0]), phrase[0]), *phrase[1:]])
        )

    def _unknown(self, command: str, word: str) -> Refused:
        def choices(w: Words) -> str:
            return _valid_words(w, command)

        def in_own_language(w: Words) -> str | None:
            options = COMMANDS[command].options
            own = [spelling for o in options for _, spellings in _spellings(w, o) for spelling in spellings]
            return nearest(word, own + [w(name) for name in COMMANDS if command == "play"])

        commands = self._command_names if command == "play" else ()  # which may follow /tute
        if meant := nearest(word, [*self._spelt[command], *commands]):
            return Refused(
                "I don't know “{word}”. Did you mean “{meant}”?",
                word=word[:LONGEST_ECHO],
                meant=lambda w: in_own_language(w) or meant,
            )
        return Refused(
            "I don't know “{word}”. You can use:\n{valid}", word=word[:LONGEST_ECHO], valid=choices
        )


def _valid_words(w: Words, command: str) -> str:
    options = [option for option in COMMANDS[command].options if not (option.free or option.find)]
    lines = [f"{w(o.name)}: " + ", ".join(words[0] for _, words in _spellings(w, o)) for o in options]
    if PLAYERS in options:
        lines.append(w("For example: {words}", words="cabrón 4p 2"))
    return "\n".join(lines)


def _spellings(w: Words, option: Option) -> Iterator[tuple[Value, list[str]]]:
    """Each value, and the ways to type it in one language. The first is the one to suggest."""
    if option is TUTE:
        yield True, w("tute with-tute tute-on").split()
        yield False, w("no-tute without-tute tute-off").split()
    elif not option.choices and not option.free:
        yield True, [w(option.name)]
        yield False, [f"no-{w(option.name)}"]
    for value, label in option.choices:
        if option is PLAYERS:
            more = {2: w(_TWO_PLAYERS).split(), _FULL_TABLE: [str(value)]}.get(int(value), [])
            yield value, [f"{value}p", f"{value}{w(option.name)}", f"{value}{w(option.name)[0]}", *more]
        elif option is HANDS:
            bare = [] if value == _FULL_TABLE else [str(value)]
            units = (w(option.name), w(option.name)[:-1], *w(_LENGTHS).split())
            coto = ["coto", "1coto"] if value == Mode.GUINOTE.usual_hands else []
            yield value, [*bare, *(f"{value}{unit}" for unit in units), *coto]
        else:
            short = w(_SHORT[value]).split() if value in _SHORT else []
            if option in COMMANDS["top"].options and option.name == MODE.name:  # "pairs" is a board there
                short = short[-1:]
            yield value, [*short, w(label).partition("(")[0].strip().lower(), str(value)]


def nearest(word: str, spellings: list[str]) -> str | None:
    """The spelling that a slip of the thumb would explain. A wrong number is no slip."""
    known = {fold(spelling, whole=True): spelling for spelling in reversed(spellings)}
    close = get_close_matches(fold(word, whole=True), known, 1, cutoff=0.7)
    return known[close[0]] if close and not word[:1].isdigit() else None


@lru_cache(maxsize=4096)
def fold(word: str, *, whole: bool = False) -> str:
    """Drop case, accents, signs and, unless `whole`, the last vowel that tells "lento" from "lenta"."""
    plain = re.sub(r"[^a-z0-9]", "", anyascii(word[:64]).lower())
    return plain if whole else re.sub(r"(?<=....)[aeo]$", "", plain)
