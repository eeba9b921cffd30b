"""What duels add to a profile."""

from bot.features.duels import access, pages, store
from bot.features.duels.model import DuelStatus
from bot.features.duels.verbs import DuelStep, DuelVerb, Source
from bot.language.words import Words
from bot.ledger.profiles import LISTED_GAMES, PastGame, ProfilePart, ProfileQuery
from bot.routing.services import Services
from bot.store import avoided
from bot.ui.buttons import button_id


async def part(services: Services, w: Words, query: ProfileQuery) -> ProfilePart:
    """One's own last duels; or, on someone else's profile, the score against them and a way to challenge."""
    db, here, now = services.db, query.here.community, services.clock.now()
    if not query.own:
        may_play = [await services.gate.may_play(db, person, here) for person in (query.viewer, query.person)]
        possible = all(may_play) and not await avoided.avoids(db, query.viewer, query.person)
        button = DuelVerb.DUEL_APART.button(
            "⚔️ " + w("Challenge"), DuelStep.NEW, "", Source.PROFILE, query.here.id, 0
        )
        score = await store.score(db, query.viewer, query.person, here)
        return ProfilePart(won_and_lost=score, button=button if possible else None)
    games = []
    finished = [
        d
        for d in await store.of_person(db, query.person, now)
        if d.status in (DuelStatus.FINISHED, DuelStatus.LAPSED)
    ]
    for listed in finished[:LISTED_GAMES]:
        if (duel := await store.find(db, listed.id, now)) and duel.has_result:
            rival = await access.rival_name(services, w, duel, listed.side)
            line = w("{mode} against {rivals}", mode=pages.title(w, duel), rivals=rival)
            review = button_id(DuelVerb.DUEL_APART, DuelStep.SHOW, duel.id)
            sign, private = pages.sign(duel, listed.side), duel.community != here
            games.append(PastGame(listed.ended_at or now, f"{sign} {line}", review, private))
    return ProfilePart(games=tuple(games))
