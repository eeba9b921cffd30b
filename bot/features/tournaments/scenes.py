"""A tournament as a picture: who has signed up, the bracket, or the standings."""

from collections.abc import Mapping

from bot.features.tournaments import knockout, wording
from bot.features.tournaments.model import NOBODY, Format, Tournament
from bot.features.tournaments.standings import standings
from bot.language.words import Words
from bot.model.names import MODE_NAMES
from bot.model.people import Place
from bot.screens.terms import signed
from render.scenes.tournament import (
    LONGEST_LIST,
    ONE_COLUMN,
    WIDEST_TREE,
    BracketName,
    BracketScene,
    ListRow,
    ListScene,
    MatchBox,
)

_SHORT_NAME, _ROOMY_NAME = 10, 16  # of each in a pair


def scene(w: Words, t: Tournament, viewer: Place) -> BracketScene | ListScene:
    if not t.teams:
        return _signed_up(w, t, viewer)
    return (_bracket if t.format is Format.KNOCKOUT else _standings)(w, t, viewer)


def _signed_up(w: Words, t: Tournament, viewer: Place) -> ListScene:
    listed = wording.signed_up(w, t, viewer)
    rows = [ListRow(str(n), team, ticked=ticked) for n, (team, ticked) in enumerate(listed, 1)]
    if (hidden := len(rows) - LONGEST_LIST) > 0:
        rows = [ListRow("", f"+{hidden + 1}"), *rows[hidden + 1 :]]
    count = w.plural("{n} signed up", "{n} signed up", len(t.entrants))
    empty = w("Nobody has signed up yet.") if t.signing_up else ""
    subtitle = f"{wording.game(w, t)} · {count}"
    return ListScene(t.options.room.cloth, wording.title(w, t, viewer), subtitle, tuple(rows), empty=empty)


def _standings(w: Words, t: Tournament, viewer: Place) -> ListScene:
    names = _names(w, t, viewer, _ROOMY_NAME if len(t.teams) <= ONE_COLUMN else _SHORT_NAME)
    swiss = t.format is Format.SWISS
    rows = tuple(
        ListRow(
            str(place),
            names[row.team],
            (str(row.wins), str(row.opposition if swiss else row.played), signed(row.margin)),
            faded=bool(t.out(row.team)),
            crowned=row.team == t.champion,
        )
        for place, row in enumerate(standings(t), 1)
    )
    subtitle = _subtitle(w, t, viewer, wording.round_name(w, t, max(t.round, 1)))
    columns = (w("Won"), w("Opp.") if swiss else w("Pl."), w("Diff."))
    return ListScene(t.options.room.cloth, wording.title(w, t, viewer), subtitle, rows, columns)


def _bracket(w: Words, t: Tournament, viewer: Place) -> BracketScene:
    made = {(pairing.round, pairing.slot): pairing for pairing in t.pairings}
    names = _names(w, t, viewer, _SHORT_NAME)

    def decided(number: int, slot: int) -> bool:
        return (number, slot) in made and made[number, slot].decision is not None

    def coming_from(number: int, slot: int) -> BracketName:
        pairing = made.get((number, slot))
        if pairing and pairing.decision:
            return BracketName(names[pairing.winner])
        if pairing and number < first:  # their match is not in the picture
            return BracketName(" / ".join(names[team] for team in pairing.teams), faded=True)
        return BracketName("")

    def box(number: int, slot: int) -> MatchBox:
        if (pairing := made.get((number, slot))) is None:
            return MatchBox(coming_from(number - 1, 2 * slot), coming_from(number - 1, 2 * slot + 1))
        upper, lower = (
            BracketName(
                w("bye") if team == NOBODY else names[team],
                won=team == pairing.winner != NOBODY,
                faded=pairing.decision is not None and team != pairing.winner,
            )
            for team in pairing.teams
        )
        return MatchBox(upper, lower, in_play=t.running and pairing.decision is None)

    # A round that is too wide for the tree stays in the picture only while much of it is still to play.
    first = 1
    while (slots := knockout.slots_in(t, first)) > WIDEST_TREE:
        if sum(not decided(first, slot) for slot in range(slots)) > slots // 4:
            break
        first += 1
    shown = range(first, t.rounds + 1 if knockout.slots_in(t, first) <= WIDEST_TREE else first + 1)
    return BracketScene(
        t.options.room.cloth,
        wording.title(w, t, viewer),
        _subtitle(w, t, viewer, w(wording.FORMAT_NAMES[t.format])),
        tuple(wording.round_name(w, t, number) for number in shown),
        tuple(tuple(box(n, slot) for slot in range(knockout.slots_in(t, n))) for n in shown),
    )


def _subtitle(w: Words, t: Tournament, viewer: Place, progress: str) -> str:
    if t.champion:
        return w("Champion: {name}", name=wording.team_names(w, t, viewer)[t.champion])
    return f"{w(MODE_NAMES[t.options.mode])} · {progress}"


def _names(w: Words, t: Tournament, viewer: Place, longest: int) -> Mapping[int, str]:
    """The teams' names. A pair goes by the start of each name, so that both show."""
    names = wording.names(w, t, viewer)
    short = {number: _shortened(name, longest, alone=t.team_size == 1) for number, name in names.items()}
    return {number: " & ".join(short[e.id] for e in team) for number, team in t.teams.items()}


def _shortened(name: str, longest: int, *, alone: bool) -> str:
    if name.endswith(")"):  # a namesake's number, which the picture would cut off first
        return wording.cut(name, longest + 3 if alone else longest - 2)
    return name if alone or len(name) <= longest else wording.cut(name.split()[0], longest)
