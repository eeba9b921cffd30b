"""The home screen's pages."""

from collections.abc import Mapping, Sequence

from bot.language.text import Text, bold, join, lines, paragraphs, plain
from bot.language.words import Words
from bot.model.names import MODE_GOALS, mode_name, seat_name
from bot.model.people import shown_name
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.routing.shortcuts import Section, Shortcut
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import MAX_ROWS, Button, Screen, Tone, in_rows
from engine.cards import AS, CABALLO, REY, SOTA, Card, Suit
from engine.modes import Mode
from render.scenes import LessonRow, LessonScene

PICK_GAME, CONFIRM = "pick", "sure"  # the pages that ask about one shortcut

_TABLES_ON_A_PAGE = 4


def front(w: Words, shortcuts: Sequence[Shortcut], *, note: str | Text = "", my_turn: bool = False) -> Screen:
    text = paragraphs(
        w.rich(
            "*¡Hola! I deal Tute*, Guiñote, Brisca and more, for 2 to 4 players."
            " Only you see your cards, and computers fill any empty chair."
        ),
        lines(note, "👉 " + w("It is your turn: see My games.") if my_turn else ""),
    )
    main = (
        Button(w("Play"), button_id(Verb.HOME, Section.PLAY), Tone.PLAIN if my_turn else Tone.BLUE),
        *(_button(w, shortcut) for shortcut in shortcuts if shortcut.section is Section.FRONT),
        Button(
            w("My games"), button_id(Verb.HOME, Section.MY_GAMES, 0), Tone.BLUE if my_turn else Tone.PLAIN
        ),
    )
    claims = (
        Button(w(shortcut.label), button_id(Verb.HOME, Section.CLAIM, shortcut.name), Tone.GREEN)
        for shortcut in shortcuts
        if shortcut.section is Section.CLAIM
    )
    last = (Button(w("More"), button_id(Verb.HOME, Section.MORE)), *claims)
    return Screen(text, _cover("Tute", AS), _alt(text), (*in_rows(main, 2), *in_rows(last, 2)))


def what_to_type(w: Words, typed: Mapping[str, str]) -> Text:
    """The greeting's list of commands. `typed` says how each is written in that community."""
    return lines(
        w.rich("*{command}* opens a table for friends to join.", command=typed["play"]),
        w.rich("*{command}* brings this screen back.", command=typed["help"]),
    )


def ways_to_play(w: Words, shortcuts: Sequence[Shortcut]) -> Screen:
    buttons = [_button(w, shortcut) for shortcut in shortcuts]
    return _page(w, _cover(w("Play"), REY), bold(w("How would you like to play?")), buttons)


def games(w: Words, shortcut: Shortcut) -> Screen:
    """Asks which game a shortcut is to start."""
    buttons = [Button(mode_name(w, mode), button_id(Verb.SHORTCUT, shortcut.name, mode)) for mode in Mode]
    text = lines(
        bold(w("Which game?")),
        w("New to them all? Brisca is the simplest, and Habanero is Tute for two."),
    )
    return _page(w, _cover(_label(w, shortcut), REY), text, buttons, back_to=shortcut.section)


def confirmation(w: Words, shortcut: Shortcut) -> Screen:
    go_ahead = Button(_label(w, shortcut), button_id(Verb.SHORTCUT, shortcut.name), Tone.RED)
    scene = _cover(_label(w, shortcut), CABALLO)
    return _page(w, scene, bold(w(shortcut.question)), [go_ahead], back_to=shortcut.section)


def one_game(w: Words, mode: Mode, shortcuts: Sequence[Shortcut]) -> Screen:
    """Offers the ways to play one game."""
    buttons = [Button(_label(w, way), button_id(Verb.SHORTCUT, way.name, mode)) for way in shortcuts]
    text = lines(bold(w("Shall we play {game}?", game=mode_name(w, mode))), w(MODE_GOALS[mode]))
    return _page(w, _cover(mode_name(w, mode), AS), text, buttons)


def my_games(
    w: Words, tables: Sequence[TableView], page: int, shortcuts: Sequence[Shortcut], *, elsewhere: int
) -> Screen:
    start = page * _TABLES_ON_A_PAGE if page * _TABLES_ON_A_PAGE < len(tables) else 0
    shown = tables[start : start + _TABLES_ON_A_PAGE]
    buttons = [
        Button(
            w("Table {number}", number=table.id),
            button_id(Verb.HAND, table.id),
            Tone.BLUE if _is_my_turn(table) else Tone.PLAIN,
        )
        for table in shown
    ]
    if len(tables) > _TABLES_ON_A_PAGE:
        following = button_id(Verb.HOME, Section.MY_GAMES, start // _TABLES_ON_A_PAGE + 1)
        buttons.append(Button(w("More tables ▶"), following))
    said = [_table_line(w, table) for table in shown]
    if elsewhere:
        said.append(bold(w("In other chats: {n}. Open My games there, or in private.", n=elsewhere)))
    if not said:
        said.append(bold(w("You are not at any table.")))
        buttons.append(Button(w("Play"), button_id(Verb.HOME, Section.PLAY), Tone.BLUE))
    return _page(
        w,
        _cover(w("My games"), CABALLO),
        lines(*said),
        buttons + [_button(w, shortcut) for shortcut in shortcuts],
    )


def more(w: Words, shortcuts: Sequence[Shortcut]) -> Screen:
    return _page(
        w,
        _cover(w("More"), SOTA),
        bold(w("What do you need?")),
        [_button(w, shortcut) for shortcut in shortcuts],
    )


def _page(
    w: Words, scene: LessonScene, text: Text, buttons: Sequence[Button], back_to: Section = Section.FRONT
) -> Screen:
    every = (*buttons, Button("◀ " + w("Back"), button_id(Verb.HOME, back_to)))
    return Screen(text, scene, _alt(text), in_rows(every, max(2, -(-len(every) // MAX_ROWS))))


def _cover(title: str, rank: int) -> LessonScene:
    """Four cards of a rank. Every page has a picture, since on Telegram a photo can't become text."""
    return LessonScene(title, (LessonRow(tuple(Card(rank, suit) for suit in Suit)),))


def _alt(text: Text) -> str:
    """The alt text of a decorative picture: the page's first line, which is then not repeated."""
    return plain(text).splitlines()[0]


def _button(w: Words, shortcut: Shortcut) -> Button:
    if shortcut.asks_mode or shortcut.question:
        page = PICK_GAME if shortcut.asks_mode else CONFIRM
        return Button(_label(w, shortcut), button_id(Verb.HOME, page, shortcut.name))
    return Button(_label(w, shortcut), button_id(Verb.SHORTCUT, shortcut.name))


def _label(w: Words, shortcut: Shortcut) -> str:
    label = w(shortcut.label)
    return label[:1].upper() + label[1:]


def _table_line(w: Words, table: TableView) -> Text:
    others = (number for number, seat in enumerate(table.seats) if seat and number != table.seat)
    names = ", ".join(shown_name(seat_name(w, table, number), 12) for number in others)
    said = join(" · ", (bold(w("Table {number}", number=table.id)), mode_name(w, table.options.mode), names))
    return join(" ", ("👉" * _is_my_turn(table), said))


def _is_my_turn(table: TableView) -> bool:
    return table.wait is Wait.PERSON and table.hand.turn == table.seat
