"""What the daily deal adds to a profile."""

from bot.features.daily import wording
from bot.features.daily.field import DayField
from bot.features.daily.store import deals, tries
from bot.language.words import Words
from bot.ledger.profiles import LISTED_GAMES, PastGame, ProfilePart, ProfileQuery
from bot.model.terms import day_of
from bot.routing.services import Services


async def part(services: Services, w: Words, query: ProfileQuery) -> ProfilePart:
    """The daily deal's part of a profile. Others see it only where the person has asked for the deal."""
    db, today = services.db, day_of(services.clock.now())
    me = await tries.regular(db, query.person)
    if me is None or not (query.own or await tries.name_in(db, query.here.community, query.person)):
        return ProfilePart(figure=(w("Daily streak"), "0"))
    games = []
    for done, ended_at in await tries.last_finished(db, me.id, LISTED_GAMES):
        if dealt := await deals.find(db, done.day):
            assert done.margin is not None
            share = (await DayField.of(db, dealt)).share(done.margin, ranked=done.ranked)
            line = f"📅 {wording.title(w, done.day)} · {wording.percent(w, share)}"
            games.append(
                PastGame(ended_at, line, wording.review_button(w, done.table).id if query.own else "")
            )
    played = await tries.days_played(db, me.id)
    return ProfilePart(
        note=w.plural("📅 {n} daily deal", "📅 {n} daily deals", played) if played else "",
        figure=(w("Daily streak"), w.number(me.streak if me.last_day >= today - 1 else 0)),
        games=tuple(games),
    )
