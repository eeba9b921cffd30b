"""Playing on any stage as people do: by pressing what is on screen."""

from bot.model.names import card_sign
from bot.ui.screen import Tone
from engine.cards import DECK

_CARDS = {card_sign(card) for card in DECK}
NAMES = ("Ana", "Bruno", "Carla", "Dani")


def cards_on(screen):
    """The buttons of the cards in a private screen's hand."""
    return [button for button in screen.buttons if button.label in _CARDS] if screen else []


def playable(screen):
    return [button for button in cards_on(screen) if button.tone is Tone.BLUE]


def calls_on(screen):
    """Every move that is not a card: a song, Tute, an exchange, a bid, a pass or a suit for trumps."""
    buttons = screen.buttons if cards_on(screen) else []
    return [button for button in buttons if button.tone is Tone.GREEN and button.label not in _CARDS]


def board(stage):
    """The newest public message that is not a nudge."""
    return next(seen for seen in reversed(stage.public()) if seen.picture)


def finished(stage):
    return board(stage).button("Rematch") is not None


def in_turn(people):
    return next((person for person in people if playable(person.hand()) or calls_on(person.hand())), None)


async def seat(stage, people, **options):
    """The first opens a table and the others join it. Given a number, it makes that many people."""
    people = [stage.person(name) for name in NAMES[:people]] if isinstance(people, int) else people
    await people[0].command("play", **options)
    for person in people[1:]:
        await person.press("Join", board(stage))
    return people


async def start(stage, people, **options):
    """Seat people, start the match with computers in any free chairs, and open every hand."""
    people = await seat(stage, people, **options)
    await people[0].press("Start", board(stage))
    await open_hands(stage, people)
    return people


async def open_hands(stage, people, *, again=False):
    for person in people:
        if again or not cards_on(person.hand()):
            await person.press("My hand", board(stage))


async def move(person, rng=None):
    """Make one move from the private screen: any call first, else a legal card."""
    screen = person.hand()
    choices = calls_on(screen) or playable(screen)
    return await person.press((rng.choice(choices) if rng else choices[0]).label, screen)


async def play_moves(people, moves, rng=None):
    for _ in range(moves):
        await move(in_turn(people), rng)


async def play_out(stage, people, rng=None, after_move=None):
    """Play until the public table offers a rematch."""
    for _ in range(600):
        if finished(stage):
            return
        if person := in_turn(people):
            await move(person, rng)
            if after_move:
                await after_move()
        elif board(stage).button("Next hand"):
            await people[0].press("Next hand", board(stage))
        else:
            await stage.advance(1)
    raise AssertionError(f"the match did not finish:\n{board(stage).text}")


async def choose(person, lobby, *labels):
    """Open a lobby's Options and press through its pages. Returns the last answer."""
    answer = await person.press("Options", lobby)
    for label in labels:
        answer = await person.press(label, options_page(person))
    return answer


def options_page(person):
    return next(seen for seen in reversed(person.sees()) if any(":optp:" in b.id for b in seen.buttons))
