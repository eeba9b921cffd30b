"""What a profile says of its person's reviewed hands."""

from collections import Counter
from collections.abc import Sequence

from bot.features.teaching import store
from bot.features.teaching.reviews.tips import TIPS
from bot.features.teaching.store import ReviewedHand
from bot.features.teaching.verbs import TeachingVerb
from bot.language.text import lines
from bot.language.words import Words
from bot.ledger.profiles import ProfilePart, ProfileQuery
from bot.store.database import Reader
from bot.ui.buttons import button_id
from bot.ui.screen import Button

_MOST_STAGES, _FEWEST_HANDS = 3, 2  # a trend has up to so many figures, each of at least so many hands


async def on_profile(db: Reader, w: Words, query: ProfileQuery) -> ProfilePart:
    """Accuracy for a profile: only the person's own, since it counts hands from every community."""
    hands = await store.reviewed_by(db, query.person) if query.own else []
    if not hands:
        return ProfilePart()
    accuracy = w.plural(
        "🎯 Accuracy in {n} reviewed hand: {figures}",
        "🎯 Accuracy in {n} reviewed hands: {figures}",
        len(hands),
        figures=" → ".join(w("{n}%", n=percent) for percent in trend(hands)),
    )
    slips = Counter(kind for hand in hands for kind in hand.slips)
    if not slips:
        return ProfilePart(line=accuracy)
    kind = max(slips, key=slips.__getitem__)
    slip = w("Commonest slip: {slip}", slip=w(TIPS[kind].name))
    tip = Button(w("How to avoid it"), button_id(TeachingVerb.TIP, kind))
    return ProfilePart(line=lines(accuracy, slip), button=tip)


def trend(hands: Sequence[ReviewedHand]) -> list[int]:
    """The percentage of choices that were no slip, in equal runs of hands from the earliest."""
    stages = max(1, min(_MOST_STAGES, len(hands) // _FEWEST_HANDS))
    runs = (hands[n * len(hands) // stages : (n + 1) * len(hands) // stages] for n in range(stages))
    return [round(100 - 100 * sum(len(h.slips) for h in run) / sum(h.choices for h in run)) for run in runs]
