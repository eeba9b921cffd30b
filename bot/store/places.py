"""A place in a row: its community's id, its channel and its topic."""

from bot.model.people import Place

COMMUNITY = "(SELECT id FROM communities WHERE platform = :platform AND external = :external)"
AT_PLACE = f"community = {COMMUNITY} AND channel = :channel AND topic = :topic"
# For a row that is joined to its community as `c`.
PLACE = "c.platform, c.external, channel, topic, c.owner IS NOT NULL"


def place_from(platform: str, external: str, channel: str, topic: str, private: int) -> Place:
    return Place(platform, external, channel, topic, bool(private))


def parameters(place: Place | None) -> dict[str, str | None]:
    values = (place.platform, place.community, place.channel, place.topic) if place else (None,) * 4
    return dict(zip(("platform", "external", "channel", "topic"), values, strict=True))
