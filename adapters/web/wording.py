"""What the page says around the bot's own screens."""

from bot.features.teaching.lessons import cover
from bot.language.text import text_of
from bot.language.words import Words
from bot.ui.screen import Screen


def welcome(w: Words) -> Screen:
    return Screen(text_of(w("Spain's classic card game and its family, against the computer.")), *cover(w))


def unnamed(w: Words) -> str:
    return w("Guest")


def labels(w: Words) -> dict[str, str]:
    return {
        "title": w("Tute: practice table"),
        "new": w("Games"),
        "rules": w("Rules"),
        "profile": w("Profile"),
        "language": w("Language"),
        "newcomer": w("New to these cards?"),
        "lesson": w("Learn by playing one short, guided hand"),
        "learn": w("Learn to play"),
        "today": w("Today's deal"),
        "ladder": w("The ladder"),
        "chips": w("Daily chips"),
        "top": w("Leaderboard"),
        "waiting": w("In play"),
        "name": w("Your name"),
        "unnamed": unnamed(w),
        "more": w("House rules and more"),
        "deal": w("Deal the cards"),
        "back": w("Back to the table"),
        "concedes": w("Dealing again gives up the match that you are playing."),
        "giveUp": w("Give up"),
        "close": w("Close"),
        "described": w("The picture in words"),
        "offline": w("The game has stopped. Start it again and this page will carry on."),
    }
