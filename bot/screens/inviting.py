"""What the invitations to a table and to a tournament share."""

from bot.language.text import Text, lines, paragraphs
from bot.language.words import Words
from bot.ui.buttons import Links, Verb, button_id


def to_forward(w: Words, heading: Text, sentence: str, code: str, links: Links) -> Text:
    join = button_id(Verb.CODE_HAND, code)
    taps = (
        w("On {platform}, just tap {link}", platform=platform.capitalize(), link=link(join))
        for platform, link in links.items()
    )
    how = w("It works from any chat that I am in. Forward this:")
    return paragraphs(lines(heading, how), lines(sentence, *taps))
