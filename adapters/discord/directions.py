"""How a stranger gives an invitation's code to the bot on Discord."""

from adapters.discord.slash import typed
from bot.language.text import Span, Text
from bot.language.words import Words
from bot.model.codes import written


def directions(bot: str, invite_link: str, w: Words, code: str) -> Text:
    return w.rich(
        "On Discord, type *{command}* in a server that has {bot}, or add it to yours: {link}",
        command=f"{typed(w)['join']} {written(code)}",
        bot=bot,
        link=(Span(invite_link, link=True),),
    )
