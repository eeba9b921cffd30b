"""Duels: two people play the same three deals against the expert, each when they like."""

from functools import partial

from bot.features.duels import profile, store
from bot.features.duels.challenges import Challenges
from bot.features.duels.handlers import Duels
from bot.features.duels.model import GAMES
from bot.features.duels.news import CHALLENGE, NEWS, News
from bot.features.duels.table import DUEL, DuelRules, follow
from bot.features.duels.verbs import DuelVerb
from bot.language.words import mark
from bot.model.names import MODE_NAMES
from bot.routing.commands import Command, Free, Option, named_choices
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.store.bulletins import BulletinKind

RIVAL = Option(mark("player"), mark("Whom to challenge; with nobody, you get a code"), free=Free.PERSON)
GAME = Option(mark("mode"), mark("Which game to play"), named_choices({g: MODE_NAMES[g] for g in GAMES}))

COMMANDS = (
    Command(mark("challenge"), mark("A duel: the same three deals, each when you like"), (RIVAL, GAME)),
)


def feature(services: Services) -> Feature:
    news = News(services)
    challenges = Challenges(services, news)
    duels = Duels(services, challenges)
    return Feature(
        shortcuts=(
            Shortcut(
                "challenge", mark("⚔️ A duel"), Section.PLAY, offered=duels.may_challenge, takes_mode=True
            ),
            Shortcut("duels", mark("My duels"), Section.MY_GAMES, run=duels.list_own, offered=duels.has_any),
        ),
        commands={"challenge": duels.command},
        buttons={
            DuelVerb.DUEL: duels.press,
            DuelVerb.DUEL_APART: duels.press,
            DuelVerb.DUEL_HAND: duels.press,
        },
        kinds={DUEL: DuelRules(services)},
        bulletins={CHALLENGE: BulletinKind(news.render_challenge), NEWS: BulletinKind(news.render_news)},
        on_table_change=partial(follow, services, news),
        on_choices_change=news.redraw_challenges,
        profile=partial(profile.part, services),
        use_code=duels.use_code,
        erase=challenges.erase,
        move=store.move,
        sweep=challenges.sweep,
        restored=challenges.void_open,
    )
