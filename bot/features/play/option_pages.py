"""The pages behind a lobby's Options button. Anyone may read them, and only the host gets their switches."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from bot.language.text import Text, bold, join, lines, paragraphs
from bot.language.words import Words, mark
from bot.model.names import (
    HOUSE_RULE_HELP,
    HOUSE_RULE_NAMES,
    IN_A_LINE,
    LEVEL_NAMES,
    MODE_NAMES,
    PACE_NAMES,
    ROOM_NAMES,
    match_length,
    mode_name,
    tick,
)
from bot.model.options import Pace
from bot.model.rooms import Room
from bot.model.views import TableView
from bot.screens.lobby import length_line, unusual_rules
from bot.tables.options import TableOption, house_setting, modes_for
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.cards import SOTA
from engine.modes import Mode
from engine.rules import HANDS_TO_WIN, Rules

# What a switch may say in the place of an option.
SAVE, PARTNERS, REMOVE = "save", "pair", "remove"

_PACE_HELP = {
    Pace.QUICK: mark("for players who know the game"),
    Pace.NORMAL: mark("a match in one sitting"),
    Pace.SLOW: mark("play when you can, over days"),
}


class OptionsPage(StrEnum):
    MAIN = "main"
    GAMES = "games"
    LENGTH = "length"
    PACE = "pace"
    ROOM = "room"
    HOUSE = "house"
    PLAYERS = "cpus"

    def button(self, label: str, table: TableView, *change: object, lit: bool = False) -> Button:
        """A button that makes a change, if it is given one, and then shows this page."""
        tone = Tone.BLUE if lit else Tone.PLAIN
        return Button(label, button_id(Verb.OPTIONS_PAGE, table.id, self, *change), tone)


def main_page(w: Words, table: TableView, rooms: Sequence[Room]) -> Screen:
    """The table's options, and the way to each page. `rooms` are those that the table could move to."""
    options = table.options
    game = w("{mode}, for {n}", mode=mode_name(w, options.mode), n=options.players)
    settings = {
        w("Game"): game,
        w("Match length"): length_line(w, options),
        w("Pace"): w(PACE_NAMES[options.pace]),
        w("Room"): w(ROOM_NAMES[options.room]),
        w("House rules"): ", ".join(unusual_rules(w, options)) or w("the usual"),
    }
    title = join(" · ", (bold("⚙️ " + w("Options")), w("Table {number}", number=table.id)))
    text = lines(title, *(w.rich("{setting}: *{value}*", setting=s, value=v) for s, v in settings.items()))
    pages = [OptionsPage.GAMES.button(w("Game"), table)]
    if table.is_host:
        pages += (
            OptionsPage.LENGTH.button(w("Match length"), table),
            OptionsPage.PACE.button(w("Pace"), table),
        )
        pages += [OptionsPage.ROOM.button(w("Room"), table)] if rooms else []
    pages.append(OptionsPage.HOUSE.button(w("House rules"), table))
    if table.is_host and len(table.taken) > 1:
        pages.append(OptionsPage.PLAYERS.button(w("Players"), table))
    if options.rules.in_pairs and table.seat is not None and len(table.taken) > 1:
        pages.append(OptionsPage.MAIN.button(w("Swap partners"), table, PARTNERS))
    pages.append(Button(w("How to play"), button_id(Verb.TABLE_RULES, table.id)))
    return Screen(paragraphs(text, _pairs(w, table), _who_chooses(w, table)), buttons=in_rows(pages, 2))


def games_page(w: Words, table: TableView) -> Screen:
    options, page = table.options, OptionsPage.GAMES

    def line(mode: Mode) -> Text:
        return w.rich(
            "*{mode}*, for {counts}: {what}",
            mode=mode_name(w, mode),
            counts=w.listed([str(n) for n in sorted(mode.player_counts)], either=True),
            what=w(IN_A_LINE[mode]),
        )

    games = [
        page.button(mode_name(w, mode), table, TableOption.MODE, mode, lit=mode is options.mode)
        for mode in modes_for(table.people)
    ]
    counts = [
        page.button(w("For {n}", n=n), table, TableOption.PLAYERS, n, lit=n == options.players)
        for n in sorted(options.mode.player_counts)
        if n >= table.people
    ]
    text = lines(*(line(Mode(mode)) for mode in MODE_NAMES))
    return _page(w, table, text, (*in_rows(games, 3), counts if len(counts) > 1 else ()))


def length_page(w: Words, table: TableView) -> Screen:
    options = table.options
    lengths = [
        OptionsPage.MAIN.button(
            match_length(w, options.rules, n), table, TableOption.HANDS, n, lit=n == options.hands
        )
        for n in HANDS_TO_WIN
    ]
    text = w.rich("{setting}: *{value}*", setting=w("Match length"), value=length_line(w, options))
    return _page(w, table, text, in_rows(lengths, 2))


def pace_page(w: Words, table: TableView) -> Screen:
    told = (w.rich("*{rule}*: {meaning}", rule=w(PACE_NAMES[p]), meaning=w(_PACE_HELP[p])) for p in Pace)
    paces = [
        OptionsPage.MAIN.button(w(PACE_NAMES[p]), table, TableOption.PACE, p, lit=p is table.options.pace)
        for p in Pace
    ]
    return _page(w, table, lines(w("Time for each move"), *told), in_rows(paces, 2))


def room_page(w: Words, table: TableView, rooms: Sequence[Room], stakes: Mapping[Room, int]) -> Screen:
    """Describe every room, and offer `rooms`."""
    now = table.options.room

    def line(room: Room) -> Text:
        needs = [w("level {n}", n=room.terms.level)]
        needs += [w("{n} chips each", n=w.number(stakes[room]))] if stakes[room] else []
        said = w.rich("*{rule}*: {meaning}", rule=w(ROOM_NAMES[room]), meaning=", ".join(needs))
        return join(" ", ("" if room in (now, *rooms) else "🔒", said))

    offered = [room for room in Room if room in (now, *rooms)]
    buttons = [
        OptionsPage.MAIN.button(w(ROOM_NAMES[r]), table, TableOption.ROOM, r, lit=r is now) for r in offered
    ]
    how = w("Higher rooms pay more XP, and have no computers. Choose one before others join.")
    return _page(w, table, paragraphs(lines(*map(line, Room)), how), in_rows(buttons, 3))


def house_page(w: Words, table: TableView, *, may_save: bool) -> Screen:
    """The house rules. With `may_save`, a moderator can make them the community's defaults."""
    options, page = table.options, OptionsPage.HOUSE
    told, switches = [], []

    def add(name: str, meaning: str, on: bool, option: TableOption, setting: str) -> None:
        told.append(join(" ", (tick(on), w.rich("*{rule}*: {meaning}", rule=name, meaning=meaning))))
        switches.append(page.button(name, table, option, setting, lit=on))

    if options.mode.allows_tute:
        on = options.tute
        add(w("Tute call"), _tute_help(w, options.rules), on, TableOption.TUTE, "off" if on else "on")
    for rule in options.mode.house_rules:
        on = rule in options.house
        add(
            w(HOUSE_RULE_NAMES[rule]),
            w(HOUSE_RULE_HELP[rule]),
            on,
            TableOption.HOUSE,
            house_setting(rule, on=not on),
        )
    title = join(" · ", (bold(w("House rules")), mode_name(w, options.mode)))
    save = (page.button(w("Save as our default"), table, SAVE),) if may_save else ()
    return _page(w, table, lines(title, *told), in_rows(switches, 2), save)


def players_page(w: Words, table: TableView, tags: Mapping[int, str]) -> Screen:
    """Computers' levels, and removal. Buttons name people by `tags`, which follow a change of chairs."""
    page, levels = OptionsPage.PLAYERS, list(LEVEL_NAMES)
    rows: list[tuple[Button, ...]] = []
    others = {n: seat for n, seat in enumerate(table.seats) if seat and not seat.host}
    for number, seat in others.items():
        if seat.level:
            following = levels[(levels.index(seat.level) + 1) % len(levels)]
            label = f"🤖 {seat.name}: {w(LEVEL_NAMES[seat.level])}"
            free = page.button(w("Remove {name}", name=seat.name), table, number, "")
            rows.append((page.button(label, table, number, following), free))
        else:
            label = w("Remove {name}", name=seat.name)
            rows.append(
                (Button(label, button_id(Verb.OPTIONS_PAGE, table.id, page, REMOVE, tags[number]), Tone.RED),)
            )
    text = lines(
        bold(w("Players")),
        w("Tap a computer to change how well it plays.") if any(s.level for s in others.values()) else "",
        w("A person whom you remove can't come back to this table.") if table.people > 1 else "",
        "" if others else w("Nobody else has sat down."),
    )
    return _page(w, table, text, rows)


def _pairs(w: Words, table: TableView) -> str:
    if not table.options.rules.in_pairs or len(table.taken) < 2:
        return ""
    names = [seat.name if seat else "…" for seat in table.seats]
    return w("{one} against {other}", one=" + ".join(names[::2]), other=" + ".join(names[1::2]))


def _who_chooses(w: Words, table: TableView) -> str:
    return "" if table.is_host else w("The host chooses.")


def _tute_help(w: Words, rules: Rules) -> str:
    if SOTA in rules.song_ranks:
        return w("Four reyes or four sotas win outright.")
    return w("Four reyes or four caballos win outright.")


def _page(
    w: Words,
    table: TableView,
    text: Text,
    switches: Sequence[Sequence[Button]],
    for_anyone: Sequence[Button] = (),
) -> Screen:
    back = (OptionsPage.MAIN.button(w("‹ Back"), table),)
    rows = filled_rows(*(switches if table.is_host else ()), for_anyone, back)
    return Screen(paragraphs(text, _who_chooses(w, table)), buttons=rows)
