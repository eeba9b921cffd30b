"""Opening a table, playing at it and leaving it."""

from functools import partial

from bot.features.play.bidding import Bidding
from bot.features.play.chairs import FREE_CHAIR, NextChairs
from bot.features.play.leaving import Leaving
from bot.features.play.lobby_options import LobbyOptions
from bot.features.play.playing import Playing
from bot.features.play.seating import Seating
from bot.language.words import mark
from bot.routing.commands import HANDS, LEVEL, MODE, PACE, PLAYERS, ROOM, TUTE, Command, Option
from bot.routing.feature import Feature
from bot.routing.request import Request
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.store.bulletins import BulletinKind
from bot.ui.buttons import Verb

INVITE = Option(mark("invite"), mark("Give a code at once, for friends in other chats"))

COMMANDS = (
    Command(mark("play"), mark("Open a table of Tute"), (MODE, PLAYERS, HANDS, TUTE, ROOM, PACE, INVITE)),
    Command("solo", mark("Play at once against computers"), (MODE, PLAYERS, HANDS, TUTE, PACE, LEVEL, ROOM)),
    Command(mark("hand"), mark("Show my hand again")),
    Command(mark("leave"), mark("Leave my table, or concede")),
    Command(
        mark("end"),
        mark("Propose to end my table. A moderator ends it at once, and loses if seated"),
        asks_moderator=True,
    ),
)


def feature(services: Services) -> Feature:
    chairs = NextChairs(services.db, services.tables, services.bulletins, services.gate)
    seating, options = Seating(services, chairs), LobbyOptions(services)
    playing, leaving = Playing(services), Leaving(services)

    async def is_seated(request: Request) -> bool:
        theirs = await services.tables.live_with(request.who)
        here = (table for table in theirs if request.place.private or request.place in table.places)
        return any(not table.has_left(request.who) for table in here)

    async def may_end(request: Request) -> bool:
        moderates = request.caller.moderator and await services.tables.live_in(request.community.id)
        return bool(moderates) or await is_seated(request)

    return Feature(
        shortcuts=(
            Shortcut("play", mark("With friends"), Section.PLAY, takes_mode=True),
            Shortcut("solo", mark("With computers"), Section.PLAY, takes_mode=True, asks_mode=True),
            Shortcut(
                "leave",
                mark("Leave my table"),
                Section.MY_GAMES,
                offered=is_seated,
                question=mark("Leave your table? A match in play counts as lost."),
            ),
            Shortcut(
                "end",
                mark("End a table"),
                Section.MY_GAMES,
                offered=may_end,
                question=mark("End the table? Its players must agree, unless you moderate here."),
            ),
        ),
        commands={
            "play": seating.play,
            "solo": seating.solo,
            "hand": playing.hand_command,
            "leave": leaving.leave_command,
            "end": leaving.end_command,
        },
        buttons={
            Verb.JOIN: seating.join,
            Verb.START: seating.start,
            Verb.REMATCH: seating.rematch,
            Verb.NEXT_CHAIR: seating.next_chair,
            Verb.ADD_COMPUTER: options.add_computer,
            Verb.COMPUTER: options.outdated_button,
            Verb.PARTNER: options.outdated_button,
            Verb.OPTION: options.outdated_button,
            Verb.OPTIONS: options.open_page,
            Verb.OPTIONS_PAGE: options.press_on_page,
            Verb.HAND: playing.hand_button,
            Verb.PLAY: partial(playing.play, sure=False),
            Verb.PLAY_ANYWAY: partial(playing.play, sure=True),
            Verb.NEXT_HAND: playing.next_hand,
            Verb.SAY: playing.say,
            Verb.BIDS_PAGE: Bidding(services).turn_page,
            Verb.LEAVE: leaving.leave_lobby,
            Verb.QUIT: leaving.quit_button,
            Verb.END: leaving.end_button,
            Verb.TABLES: leaving.more_tables,
        },
        bulletins={FREE_CHAIR: BulletinKind(chairs.render_call)},
        on_table_change=chairs.follow,
    )
