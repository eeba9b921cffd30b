"""The `rules` pages, and the list of games behind them.

A page's buttons carry the options that it was drawn for, so a table's pages outlive the table.
"""

from dataclasses import replace

from bot.features.teaching.rulebook import chapters, cover, describe
from bot.features.teaching.verbs import TeachingVerb
from bot.language.text import bold, lines
from bot.language.words import Words
from bot.model.names import MODE_NAMES, mode_name
from bot.model.options import Options
from bot.ui.buttons import button_id, unknown_button
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.modes import Mode

GAMES = "games"  # in the place of a page's number


def rules_page(w: Words, options: Options, number: int) -> Screen:
    """One page of a game's rules, counted from 0."""
    pages = chapters(options.rules)
    if number >= len(pages):
        raise unknown_button()
    text, scene = pages[number](w, options)
    counts = tuple(
        _to(w("For {n}", n=n), replace(options, players=n), 0, "p", lit=n == options.players)
        for n in sorted(options.mode.player_counts)
    )
    paging = (
        _to("◀", options, (number - 1) % len(pages), "b"),
        _to(w("Games"), options, GAMES, "g"),
        _to(w("Next ▶"), options, (number + 1) % len(pages), "n", lit=number + 1 < len(pages)),
    )
    title = bold(f"{mode_name(w, options.mode)} · {number + 1}/{len(pages)}")
    rows = (counts, paging) if number == 0 and len(counts) > 1 else (paging,)
    return Screen(lines(title, text), scene, describe(w, scene), rows)


def games_page(w: Words, reading: Options) -> Screen:
    """The list of games. The one that was being read keeps its options."""
    modes = [Mode(mode) for mode in MODE_NAMES]
    counts = sorted({n for mode in modes for n in mode.player_counts})
    for_each = (
        w.rich(
            "*For {n}:* {games}",
            n=n,
            games=", ".join(mode_name(w, mode) for mode in modes if n in mode.player_counts),
        )
        for n in counts
    )
    games = [
        _to(mode_name(w, mode), reading, 0, "m", lit=True)
        if mode is reading.mode
        else Button(mode_name(w, mode), button_id(TeachingVerb.RULES, mode, 0, "m"))
        for mode in modes
    ]
    return Screen(lines(w("Which game shall I explain?"), *for_each), *cover(w), in_rows(games, 3))


def _to(label: str, options: Options, page: int | str, slot: str, *, lit: bool = False) -> Button:
    mode, *others = options.words
    # Two buttons may lead to one page, and ids must differ: hence the slot.
    made = button_id(TeachingVerb.RULES, mode, page, slot, *others)
    return Button(label, made, Tone.BLUE if lit else Tone.PLAIN)
