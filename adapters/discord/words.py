"""The few words that only Discord has a place for."""

from bot.language.words import mark

ABOUT = mark("Play Tute, Spain's classic card game")
NOT_ADDED = mark(
    "This server has my commands, but I am not in it, so I can't play here."
    " Someone who manages the server can add me: {link}"
)
NO_FILES = mark("I can't send files here. Ask a moderator to give me the Attach Files permission.")
NO_WORDS = mark(
    "Discord would not let me show that page's words. This server's AutoMod may object to a name in it."
)
