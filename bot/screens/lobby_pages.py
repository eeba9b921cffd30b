"""The pages behind a lobby's buttons: the games, the house rules and the computers.

Anyone may read them. Only the host gets their switches.
"""

from collections.abc import Sequence
from enum import StrEnum

from bot.language.text import Text, bold, join, lines, paragraphs
from bot.language.words import Words, mark
from bot.model.names import HOUSE_RULE_HELP, HOUSE_RULE_NAMES, LEVEL_NAMES, MODE_NAMES, mode_name
from bot.model.views import TableView
from bot.tables.options import Dial, house_setting, modes_for
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.cards import SOTA
from engine.modes import Mode
from engine.rules import Rules

SAVE = "save"  # in the place of a dial: make these rules the community's defaults

IN_A_LINE = {
    Mode.CLASSIC: mark("Tute, two against two"),
    Mode.HABANERO: mark("Tute, drawing from a stock"),
    Mode.CABRON: mark("Tute, each for themselves"),
    Mode.CABRERO: mark("Tute where the middle score loses"),
    Mode.GUINOTE: mark("Aragon's cousin of Tute, to 101"),
    Mode.BRISCA: mark("the simplest, with no duty to follow"),
    Mode.SUBASTADO: mark("bid, then play one against two"),
}


class LobbyPage(StrEnum):
    GAMES = "games"
    HOUSE = "house"
    COMPUTERS = "cpus"

    def button(self, label: str, table: TableView) -> Button:
        return Button(label, button_id(Verb.OPTIONS, table.id, self))

    def switch(self, label: str, table: TableView, *arguments: object, lit: bool = False) -> Button:
        tone = Tone.BLUE if lit else Tone.PLAIN
        return Button(label, button_id(Verb.OPTIONS_PAGE, table.id, self, *arguments), tone)


def is_host(table: TableView) -> bool:
    return any(seat and seat.host and number == table.seat for number, seat in enumerate(table.seats))


def people_at(table: TableView) -> int:
    return sum(seat.level is None for seat in table.taken)


def games_page(w: Words, table: TableView) -> Screen:
    options, people, page = table.options, people_at(table), LobbyPage.GAMES

    def line(mode: Mode) -> Text:
        return w.rich(
            "*{mode}*, for {counts}: {what}",
            mode=mode_name(w, mode),
            counts=w.listed([str(n) for n in sorted(mode.player_counts)], either=True),
            what=w(IN_A_LINE[mode]),
        )

    text = lines(*(line(Mode(mode)) for mode in MODE_NAMES))
    games = [
        page.switch(mode_name(w, mode), table, Dial.MODE, mode, lit=mode is options.mode)
        for mode in modes_for(people)
    ]
    counts = tuple(
        page.switch(w("For {n}", n=n), table, Dial.PLAYERS, n, lit=n == options.players)
        for n in sorted(options.mode.player_counts)
        if n >= people
    )
    return _page(w, table, text, (*in_rows(games, 3), counts if len(counts) > 1 else ()))


def house_page(w: Words, table: TableView, *, may_save: bool) -> Screen:
    """`may_save` where these rules are not yet the defaults of the reader's community."""
    options, page = table.options, LobbyPage.HOUSE
    told, switches = [], []

    def add(name: str, meaning: str, on: bool, dial: Dial, setting: str) -> None:
        told.append(join(" ", (tick(on), w.rich("*{rule}*: {meaning}", rule=name, meaning=meaning))))
        switches.append(page.switch(name, table, dial, setting, lit=on))

    if options.mode.allows_tute:
        on = options.tute
        add(w("Tute call"), _tute_help(w, options.rules), on, Dial.TUTE, "off" if on else "on")
    for rule in options.mode.house_rules:
        on = rule in options.house
        add(
            w(HOUSE_RULE_NAMES[rule]),
            w(HOUSE_RULE_HELP[rule]),
            on,
            Dial.HOUSE,
            house_setting(rule, on=not on),
        )
    title = join(" · ", (bold(w("House rules")), mode_name(w, options.mode)))
    save = (page.switch(w("Save as our default"), table, SAVE),) if may_save else ()
    return _page(w, table, lines(title, *told), in_rows(switches, 2), save)


def computers_page(w: Words, table: TableView) -> Screen:
    page = LobbyPage.COMPUTERS
    computers = {n: seat for n, seat in enumerate(table.seats) if seat and seat.level}
    told = (
        w.rich("{setting}: *{value}*", setting=f"🤖 {seat.name}", value=w(LEVEL_NAMES[seat.level]))
        for seat in computers.values()
        if seat.level
    )
    rows = [
        tuple(
            page.switch(w(name), table, n, level, lit=seat.level == level)
            for level, name in LEVEL_NAMES.items()
        )
        for n, seat in computers.items()
    ]
    if computers:
        rows.append(tuple(page.switch(f"✖ {seat.name}", table, n, "") for n, seat in computers.items()))
    how = w("Each has its row: choose how well it plays, or ✖ to free its chair.") if is_host(table) else ""
    text = lines(*told, how) if computers else lines(w("There is no computer at this table."))
    return _page(w, table, text, rows)


def tick(on: bool) -> str:
    return "✅" if on else "⬜"


def _tute_help(w: Words, rules: Rules) -> str:
    if SOTA in rules.song_ranks:
        return w("Four reyes or four sotas win outright.")
    return w("Four reyes or four caballos win outright.")


def _page(
    w: Words,
    table: TableView,
    text: Text,
    switches: Sequence[tuple[Button, ...]],
    for_anyone: tuple[Button, ...] = (),
) -> Screen:
    if not is_host(table):
        text, switches = paragraphs(text, w("The host chooses.")), ()
    return Screen(text, buttons=tuple(row for row in (*switches, for_anyone) if row))
