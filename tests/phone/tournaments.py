from dataclasses import replace

from bot.competitions.tournaments import board, pages, rounds, signup
from bot.competitions.tournaments.pages import Visitor
from bot.model.tournament import CalledOff, Format, TournamentStatus
from engine.modes import Mode
from tests.rigs.clock import START
from tests.rigs.phone import LONG_NAMES
from tests.rigs.tournaments import HOME, NAMES, made_up, played

LINKS = {HOME.platform: lambda button: "https://t.me/tute_club_bot?start=toura_7"}
MIXED = (*NAMES, *LONG_NAMES)


def samples(w):
    def shown(t, links=LINKS):
        return board.board(w, t, HOME, links)

    pairs = made_up(16, names=LONG_NAMES, mode=Mode.CLASSIC, stake=100)
    timed = signup.schedule(made_up(128, names=MIXED, mode=Mode.CLASSIC), START + 86400, START)
    checking = replace(timed, status=TournamentStatus.CHECK_IN, code="ABCDEFGH")
    under_way, league = (
        played(pairs, 5),
        played(made_up(17, Format.SWISS, LONG_NAMES, Mode.HABANERO, 100), 20),
    )
    match = replace(under_way.pairings[5], table=12, replayed=True)
    organiser = Visitor(HOME, pairs.entrants[0], manages=True)
    return {
        "sign-up, empty": shown(made_up(0), {}),
        "sign-up, 5": shown(made_up(5, stake=100)),
        "check-in, staked pairs": shown(
            replace(
                made_up(24, names=LONG_NAMES, mode=Mode.GUINOTE, stake=10_000),
                status=TournamentStatus.CHECK_IN,
                starts_at=START,
            )
        ),
        "sign-up, 17": shown(made_up(17, names=MIXED)),
        "check-in, 128": shown(checking),
        **{f"bracket, {n}": shown(played(made_up(n, names=MIXED), n // 3)) for n in (3, 8, 16, 64)},
        **{f"bracket, {n}": shown(played(made_up(n, names=MIXED), 0)) for n in (17, 28)},
        "bracket, pairs": shown(under_way),
        "swiss, 8": shown(played(made_up(8, Format.SWISS))),
        "swiss, 15 pairs": shown(played(made_up(30, Format.SWISS, LONG_NAMES, Mode.GUINOTE, 100), 9)),
        "swiss, 17": shown(league),
        "swiss, 64": shown(played(made_up(64, Format.SWISS, MIXED, stake=100), 31)),
        "call": board.call(w, under_way, match, HOME),
        "call to check in": board.check_in(w, checking, checking.entrants[:20], HOME),
        "champions": board.last_word(
            w, played(made_up(32, names=LONG_NAMES, mode=Mode.CLASSIC, stake=100)), HOME
        ),
        "cancelled": board.last_word(w, rounds.cancel(pairs, CalledOff.BY_HAND), HOME),
        "more": pages.more(w, replace(timed, format=Format.SWISS), organiser, START),
        "in words": pages.in_words(w, under_way, HOME, 0),
        "partners": pages.partners(w, timed, timed.entrants[0], HOME, 1),
        "players": pages.players(w, pairs, HOME, 0),
        "welcome": pages.welcome(w, checking, checking.entrants[0]),
        "invitation": pages.invitation(w, checking, "https://t.me/tute_club_bot?start=code_ABCDEFGH"),
        "withdraw": pages.sure_to_withdraw(w, under_way),
    }
