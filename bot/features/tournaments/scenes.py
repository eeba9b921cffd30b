"""A tournament as a picture: who has signed up, the bracket, or the standings."""

from bot.features.tournaments import knockout, swiss, wording
from bot.features.tournaments.model import NOBODY, Format, Tournament
from bot.language.words import Words
from bot.model.names import MODE_NAMES
from bot.model.people import Place, shown_name
from bot.screens.terms import signed
from render.scenes.tournament import (
    LONGEST_ROLL,
    ONE_COLUMN,
    WIDEST_TREE,
    BracketScene,
    Duel,
    Duellist,
    RollRow,
    RollScene,
)

_SHORT_NAME, _ROOMY_NAME = 10, 16  # of each in a pair


def scene(w: Words, t: Tournament, viewer: Place) -> BracketScene | RollScene:
    if not t.teams:
        return _signed_up(w, t, viewer)
    return (_standings if t.format is Format.SWISS else _bracket)(w, t, viewer)


def _signed_up(w: Words, t: Tournament, viewer: Place) -> RollScene:
    listed = wording.signed_up(w, t, viewer)
    rows = [RollRow(str(n), team, ticked=ticked) for n, (team, ticked) in enumerate(listed, 1)]
    if (hidden := len(rows) - LONGEST_ROLL) > 0:
        rows = [RollRow("", f"+{hidden + 1}"), *rows[hidden + 1 :]]
    count = w.plural("{n} signed up", "{n} signed up", len(t.entrants))
    empty = w("Nobody has signed up yet.") if t.signing_up else ""
    subtitle = f"{wording.game(w, t)} · {count}"
    return RollScene(t.options.room.cloth, wording.title(w, t), subtitle, tuple(rows), empty=empty)


def _standings(w: Words, t: Tournament, viewer: Place) -> RollScene:
    rows = tuple(
        RollRow(
            str(place),
            _name(w, t, row.team, viewer, _ROOMY_NAME if len(t.teams) <= ONE_COLUMN else _SHORT_NAME),
            (str(row.wins), str(row.opposition), signed(row.margin)),
            faded=bool(t.out(row.team)),
            crowned=row.team == t.champion,
        )
        for place, row in enumerate(swiss.standings(t), 1)
    )
    subtitle = _subtitle(w, t, viewer, wording.round_name(w, t, max(t.round, 1)))
    columns = (w("Won"), w("Opp."), w("Diff."))
    return RollScene(t.options.room.cloth, wording.title(w, t), subtitle, rows, columns)


def _bracket(w: Words, t: Tournament, viewer: Place) -> BracketScene:
    made = {(pairing.round, pairing.slot): pairing for pairing in t.pairings}

    def decided(number: int, slot: int) -> bool:
        return (number, slot) in made and made[number, slot].decision is not None

    def coming_from(number: int, slot: int) -> Duellist:
        pairing = made.get((number, slot))
        if pairing and pairing.decision:
            return Duellist(_name(w, t, pairing.winner, viewer))
        if pairing and number < first:  # their match is not in the picture
            return Duellist(" / ".join(_name(w, t, team, viewer) for team in pairing.teams), faded=True)
        return Duellist("")

    def duel(number: int, slot: int) -> Duel:
        if (pairing := made.get((number, slot))) is None:
            return Duel(coming_from(number - 1, 2 * slot), coming_from(number - 1, 2 * slot + 1))
        upper, lower = (
            Duellist(
                w("bye") if team == NOBODY else _name(w, t, team, viewer),
                won=team == pairing.winner != NOBODY,
                faded=pairing.decision is not None and team != pairing.winner,
            )
            for team in pairing.teams
        )
        return Duel(upper, lower, in_play=t.running and pairing.decision is None)

    # A round that is too wide for the tree stays in the picture only while much of it is still to play.
    first = 1
    while (slots := knockout.slots_in(t, first)) > WIDEST_TREE:
        if sum(not decided(first, slot) for slot in range(slots)) > slots // 4:
            break
        first += 1
    shown = range(first, t.rounds + 1 if knockout.slots_in(t, first) <= WIDEST_TREE else first + 1)
    return BracketScene(
        t.options.room.cloth,
        wording.title(w, t),
        _subtitle(w, t, viewer, w(wording.FORMAT_NAMES[t.format])),
        tuple(wording.round_name(w, t, number) for number in shown),
        tuple(tuple(duel(n, slot) for slot in range(knockout.slots_in(t, n))) for n in shown),
    )


def _subtitle(w: Words, t: Tournament, viewer: Place, progress: str) -> str:
    if t.champion:
        return w("Champion: {name}", name=wording.team_name(w, t, t.champion, viewer))
    return f"{w(MODE_NAMES[t.options.mode])} · {progress}"


def _name(w: Words, t: Tournament, team: int, viewer: Place, longest: int = _SHORT_NAME) -> str:
    """A pair goes by the start of each name, so that both show."""
    names = [wording.name(w, entrant, viewer) for entrant in t.teams[team]]
    if len(names) == 1:
        return names[0]
    return " & ".join(shown_name(n if len(n) <= longest else n.split()[0], longest) for n in names)
