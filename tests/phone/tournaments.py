from dataclasses import replace
from random import Random

from bot.features.tournaments import board, calls, pages, rounds, scheduling, signup
from bot.features.tournaments.access import TournamentVisitor
from bot.features.tournaments.model import TOURNAMENT, CalledOff, Format, TournamentStatus
from bot.ledger.store.matches import PlayedMatch, PlayerResult, Settled
from bot.ledger.summary import summarise
from bot.screens.phases import private_screen, public_screen
from bot.tables.viewing import table_view
from engine.modes import Mode
from tests.rigs.clock import START
from tests.rigs.phone import LONG_NAMES
from tests.rigs.sittings import played_on, sitting
from tests.rigs.tournaments import HOME, NAMES, made_up, played

LINKS = {HOME.platform: lambda button: "https://t.me/tute_club_bot?start=toura_7"}
MIXED = (*NAMES, *LONG_NAMES)


def _results(w, t, number):
    rng = Random(0)
    *_, table = played_on(replace(sitting(Mode.GUINOTE, 4, rng, hands=3), kind=TOURNAMENT), rng)
    own = table_view(table, table.taken[0].person)
    results = [
        PlayerResult(n, 1, n, n % 2 == 0, 20, 50 + 40 * (n % 2), 0, 1520, 20, 0, 0, 0, None) for n in range(4)
    ]
    summary = summarise(w, own, Settled(PlayedMatch.at(table, 0, 0), results))
    public, alone = replace(own, seat=None), replace(own, has_display=False, asks_name=True)
    yield "result", board.after_match(w, t, number, public_screen(w, public, summary), own=False)
    yield "result, own", board.after_match(w, t, number, private_screen(w, alone, summary), own=True)


def samples(w):
    def shown(t, links=LINKS):
        return board.board(w, t, HOME, links)

    pairs = made_up(16, names=LONG_NAMES, mode=Mode.CLASSIC, stake=100)
    staked = made_up(24, names=LONG_NAMES, mode=Mode.GUINOTE, stake=10_000)
    timed = signup.schedule(made_up(128, names=MIXED, mode=Mode.CLASSIC), START + 86400, START)
    checking = replace(timed, status=TournamentStatus.CHECK_IN, code="ABCDEFGH")
    under_way, league = (
        played(pairs, 5),
        played(made_up(17, Format.SWISS, LONG_NAMES, Mode.HABANERO, 100), 20),
    )
    match = replace(under_way.pairings[5], table=12, replayed=True)
    called = signup.keep_time(timed, timed.starts_at - 600, Random(0), signup.Permits())
    club = {"name": "Gran Copa de Otoño del Casinillo", "zone": "America/Argentina/Buenos_Aires"}
    weekly = replace(signup.schedule(staked, START + 86400, START), weekly=True, **club)
    season = played(replace(made_up(19, Format.LEAGUE, LONG_NAMES, stake=100), **club), 12)
    fixture = next(pairing for pairing in season.pairings if pairing.awaits_table)
    asking = signup.wish(pairs, pairs.entrants[0], 2)
    organiser = TournamentVisitor(HOME, pairs.entrants[0], manages=True)
    return {
        **dict(_results(w, under_way.with_pairings(match), match.table)),
        "sign-up, empty": shown(made_up(0), {}),
        "sign-up, 5": shown(made_up(5, stake=100)),
        "sign-up, staked pairs": shown(staked),
        "check-in, staked pairs": shown(replace(staked, status=TournamentStatus.CHECK_IN, starts_at=START)),
        "sign-up, pairs with a code": shown(replace(timed, starts_at=None, code="ABCDEFGH")),
        "sign-up, 17": shown(made_up(17, names=MIXED)),
        "check-in, 128": shown(checking),
        **{f"bracket, {n}": shown(played(made_up(n, names=MIXED), n // 3)) for n in (3, 8, 16, 64)},
        **{f"bracket, {n}": shown(played(made_up(n, names=MIXED), 0)) for n in (17, 28)},
        "bracket, pairs": shown(under_way),
        "swiss, 8": shown(played(made_up(8, Format.SWISS))),
        "swiss, 15 pairs": shown(played(made_up(30, Format.SWISS, LONG_NAMES, Mode.GUINOTE, 100), 9)),
        "swiss, 17": shown(league),
        "swiss, 64": shown(played(made_up(64, Format.SWISS, MIXED, stake=100), 31)),
        "call": calls.to_table(w, under_way, match, HOME),
        "call to check in": calls.to_check_in(w, called, 1, HOME),
        "champions": board.last_word(
            w, played(made_up(32, names=LONG_NAMES, mode=Mode.CLASSIC, stake=100)), HOME
        ),
        "cancelled": board.last_word(w, rounds.cancel(pairs, CalledOff.BY_HAND), HOME),
        "more": pages.more(w, replace(timed, format=Format.SWISS), organiser, START),
        "more, weekly": pages.more(w, weekly, organiser, START),
        "more, running": pages.more(
            w, season, TournamentVisitor(HOME, season.entrants[0], True, impartial=False), START
        ),
        "sign-up, weekly": shown(weekly),
        "league, 6": shown(
            played(replace(made_up(6, Format.LEAGUE), name="Liga de invierno", zone="Europe/Madrid"), 7)
        ),
        "league, 19": shown(season),
        "match day": calls.to_match_day(w, season, fixture, HOME),
        "ready": calls.ready(w, season, replace(season.players_of(fixture)[0], here_at=0), HOME),
        "chosen": calls.chosen(w, asking, asking.entrants[0], HOME),
        "partner gone": calls.partner_gone(w, pairs, pairs.entrants[0], HOME),
        "which": pages.which(
            w, [(weekly, HOME), (replace(season, id=8), HOME), (replace(pairs, id=9), HOME)], full=True
        ),
        "which time": scheduling.question(w, replace(weekly, asked_time="miércoles"), START),
        **{f"zones, {page}": scheduling.zones(w, pairs, START, str(page)) for page in range(5)},
        "in words": pages.in_words(w, under_way, HOME, 0),
        "in words, standings": pages.in_words(w, league, HOME, 0),
        "partners": pages.partners(w, timed, timed.entrants[0], HOME, 1),
        "players": pages.players(w, pairs, HOME, 0),
        "welcome": pages.welcome(w, checking, checking.entrants[0]),
        "invitation": pages.invitation(w, checking, {}),
        "withdraw": pages.sure_to_withdraw(w, under_way, HOME),
    }
