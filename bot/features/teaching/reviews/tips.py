"""One page of advice for each kind of slip. In every example oros are trumps."""

from typing import NamedTuple

from bot.features.teaching.rulebook.examples import cards
from bot.features.teaching.rulebook.page import describe
from bot.language.text import bold, lines
from bot.language.words import Words, mark
from bot.routing.request import Request
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Screen
from engine.players.teaching import SlipKind
from render.scenes import LessonRow, LessonScene


class Tip(NamedTuple):
    name: str  # of the slip, to follow a colon
    advice: str
    trick: str
    held: str
    better: str  # the cards to point out


TIPS = {
    SlipKind.BID: Tip(
        mark("misjudging a bid"),
        mark(
            "Count 8 for each trump, 14 for each ace and 7 for each 3, add your songs, and take off about 15."
            " Bid a little *under* that. Name the suit of your 40, or else your longest."
        ),
        "",
        "3o 12o 11o 7o 1c 5e",
        "3o 12o 11o 7o",
    ),
    SlipKind.MIDDLE: Tip(
        mark("drifting to the middle"),
        mark(
            "In Cabrero, decide early to go *high* or *low*. To go low, throw your strongest cards on the"
            " tricks that others take, before they take one for you."
        ),
        "1c",
        "3c 10c 4c 6e 5b",
        "3c",
    ),
    SlipKind.SONG: Tip(
        mark("losing a song"),
        mark(
            "Keep the two cards of a song *together*, and sing at your first chance."
            " A sure trick is worth a good card if it lets you sing."
        ),
        "1c",
        "12c 11c 10c 6e 5b",
        "10c",
    ),
    SlipKind.THREE: Tip(
        mark("risking a 3"),
        mark(
            "A 3 is worth 10, and its ace takes it. While the ace is unseen and an opponent plays after you,"
            " *hold the 3 back*, and keep a low card beside it to give to the ace."
        ),
        "4e",
        "6c 3e 10e 2e 5b",
        "10e",
    ),
    SlipKind.DRAWING_TRUMPS: Tip(
        mark("when to lead trumps"),
        mark(
            "Lead trumps (*arrastrar*) when you have more than the others, or high cards that they could"
            " trump. When you have few, keep them for trumping."
        ),
        "",
        "1o 12o 7o 4o 1c 3c",
        "1o",
    ),
    SlipKind.LEAD: Tip(
        mark("choosing a lead"),
        mark(
            "While any card may be played, lead one with *no points*. Once suit must be followed, cash"
            " your aces before they are trumped, and lead a suit that your partner can trump."
        ),
        "",
        "7o 3c 12e 6b 4b",
        "4b",
    ),
    SlipKind.LOADING: Tip(
        mark("not loading a partner"),
        mark(
            "When the trick is your partner's, add points to it (*cargar*)."
            " Give first the ones that you could not bring home yourself."
        ),
        "5c 1c 6c",
        "3c 10c 4c 6e 5b",
        "3c",
    ),
    SlipKind.MISSED_TRICK: Tip(
        mark("letting a trick go"),
        mark(
            "Take a trick that holds an *ace or a 3*, even with a trump."
            " Take any trick that lets you sing, or bring a high card home."
        ),
        "3c",
        "5o 7e 12e 6b 4b",
        "5o",
    ),
    SlipKind.TOO_SOON: Tip(
        mark("spending a card too soon"),
        mark(
            "A trick with no points is *not worth a trump*. When you do take one, spend no more than it"
            " needs. At the last draw, the loser gets the face-up trump."
        ),
        "5c",
        "3o 6o 4c 12e 6b",
        "4c",
    ),
    SlipKind.TOO_LOW: Tip(
        mark("winning too low"),
        mark(
            "When a trick is surely yours, take it with your *ace or 3* of a plain suit:"
            " kept for later, it may be trumped."
        ),
        "5c",
        "1c 7c 12e 6b 4b",
        "1c",
    ),
    SlipKind.POINTS: Tip(
        mark("giving points away"),
        mark(
            "When the trick is lost, give it your *cheapest* card. A hand is often won by two or three"
            " points."
        ),
        "1c",
        "3c 12c 4c 6e 5b",
        "4c",
    ),
    SlipKind.DISCARD: Tip(
        mark("choosing a discard"),
        mark(
            "Throw the *last card of a suit*, so that you can trump that suit later."
            " Keep the low card that guards a 3."
        ),
        "5e 1o",
        "4o 3c 4c 6b",
        "6b",
    ),
}


async def open_tip(request: Request) -> Reply:
    return PageReply(tip_page(request.w, request.choice(0, SlipKind)))


def tip_page(w: Words, kind: SlipKind) -> Screen:
    tip = TIPS[kind]
    if tip.trick:
        rows = [LessonRow(cards(tip.trick), w("On the table (oros are trumps)"))]
        rows.append(LessonRow(cards(tip.held), w("Your best choice"), ringed=cards(tip.better)))
    else:
        label = w("Name oros, for the 40") if kind is SlipKind.BID else w("Your best lead (oros are trumps)")
        rows = [LessonRow(cards(tip.held), label, ringed=cards(tip.better))]
    name = w(tip.name)
    scene = LessonScene(w("A better way"), tuple(rows))
    return Screen(
        lines(bold(f"💡 {name[0].upper()}{name[1:]}"), w.rich(tip.advice)), scene, describe(w, scene)
    )
