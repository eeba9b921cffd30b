"""A community's daily post: the last day's podium and streaks, at the hour that its moderators choose."""

from datetime import UTC, datetime, time, timedelta
from functools import partial
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.features.daily import wording
from bot.features.daily.days import GRACE
from bot.features.daily.field import DayField
from bot.features.daily.store import channels, deals, rankings
from bot.features.daily.store.channels import PostChannel
from bot.features.daily.store.rankings import Slice
from bot.features.daily.verbs import DailyVerb
from bot.features.daily.wording import DailyPage
from bot.language.text import bold, join, lines, paragraphs
from bot.language.words import Refused, Words
from bot.language.zones import zone_name
from bot.model.names import permission_names
from bot.model.people import PICTURE_PERMISSIONS, told_apart
from bot.model.terms import day_of
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.alarm import Alarm
from bot.runtime.clock import HOUR
from bot.screens.zones import chosen_zone, zone_question
from bot.store import communities
from bot.store.bulletins import Bulletin
from bot.ui.buttons import button_id, unknown_button
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Button, Screen, Tone, in_rows

POST = "daily"  # a bulletin's kind
_PODIUM = 3
_NAMED = 12  # at most, when many tie for the podium
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_HOURS = range(7, 23)
_USUAL_HOUR = 9

_setting_id = partial(button_id, DailyVerb.TODAY, DailyPage.POST)


def _hour_and_zone(hour: int | None, zone: str | None) -> tuple[int, str]:
    """The hour and time zone of the post. With no zone, it comes as the day closes."""
    return (_USUAL_HOUR if hour is None else hour, zone) if zone else (GRACE // HOUR, "UTC")


def _schedule(hour: int | None, zone: str | None, now: float) -> tuple[int, float]:
    """The newest day whose post is due, and when the next one is."""
    hour, zone = _hour_and_zone(hour, zone)
    today = datetime.fromtimestamp(now, UTC).date()
    times = [
        datetime.combine(today + timedelta(days), time(hour), ZoneInfo(zone)).timestamp()
        for days in range(-2, 3)
    ]
    return day_of(max(at for at in times if at <= now) - GRACE) - 1, min(at for at in times if at > now)


class Posts:
    def __init__(self, services: Services) -> None:
        self._db, self._clock, self._bulletins = services.db, services.clock, services.bulletins
        self.alarm = Alarm("the daily posts", self._post_due, services.clock, services.tasks)

    async def _post_due(self) -> float | None:
        now, upcoming = self._clock.now(), []
        for channel in await channels.every(self._db):
            day, next_at = _schedule(channel.hour, channel.zone, now)
            upcoming.append(next_at)
            if day > channel.posted_day and (dealt := await deals.find(self._db, day)) and dealt.closed:
                async with self._db.transaction() as tx:
                    await channels.note_posted(tx, channel.community, day)
                    await self._bulletins.post(tx, POST, day, channel.place, channel.language)
        # Hourly at least, since a time zone can change and the date can jump.
        return min(HOUR, min(upcoming) - now) if upcoming else None

    async def render(self, w: Words, bulletin: Bulletin) -> Screen | None:
        db, day = self._db, bulletin.subject
        community = await communities.find(db, bulletin.place.platform, bulletin.place.community)
        if community is None or (dealt := await deals.find(db, day)) is None:
            return None
        ranking = await rankings.of_day(db, day, Slice(community.id, 0, 0, _NAMED))
        if not ranking.rows:
            return None
        field, podium = await DayField.of(db, dealt), []
        streaks = await rankings.streaks(db, community.id, day, _PODIUM)
        best = [placed for placed in ranking.rows if placed.place <= _PODIUM]
        names = told_apart(dict(sorted((p.player, p.name) for p in (*best, *streaks))))
        for _, equals in groupby(best, lambda p: p.place):
            first, *_ = tied = list(equals)
            place, share = field.place_of(first, ranking.size), wording.percent(w, field.share(first.figure))
            listed = ", ".join(names[p.player] for p in tied)
            more = "…" if tied[-1] == ranking.rows[-1] and ranking.size > _NAMED else ""
            podium.append(join(" · ", (f"{_MEDALS.get(place, f'#{place}')} {listed}{more}", bold(share))))
        played = w.plural("{n} person here played it.", "{n} people here played it.", ranking.size)
        text = paragraphs(
            lines(bold("📅 " + wording.title(w, day)), played),
            lines(*podium),
            lines(*(f"🔥 {names[p.player]} · {wording.days(w, p.days)}" for p in streaks)),
        )
        return Screen(text, buttons=((wording.play_button(w), wording.ranking_button(w, community.id, day)),))

    async def press(self, request: Request) -> Reply:
        """Change the post. Arguments after the first: ask, on or off; or hour or zone, and any choice."""
        if request.place.private or not request.caller.moderator:
            raise Refused("Only a moderator can set the daily post, from the chat that is to have it.")
        community, zone, now = request.community.id, request.community.zone, self._clock.now()
        match request.arguments[1:]:
            case ("on",):
                await self._switch_on(request)
            case ("off",):
                async with self._db.transaction() as tx:
                    await channels.switch_off(tx, community)
            case ("hour",):
                asked = _hours_page(request.w, zone) if zone else _zone_page(request.w, now, "0")
                return PageReply(asked)
            case ("zone", argument):
                if (zone := chosen_zone(argument)) is None:
                    return PageReply(_zone_page(request.w, now, argument))
                async with self._db.transaction() as tx:
                    await communities.set_zone(tx, community, zone, overwrite=True)
                return PageReply(_hours_page(request.w, zone))
            case ("hour", _) if request.number(2) in _HOURS:
                async with self._db.transaction() as tx:
                    await channels.set_hour(tx, community, request.number(2))
            case arguments if arguments != ("ask",):
                raise unknown_button()
        self.alarm.ring()
        return PageReply(_setting_page(request, await channels.find(self._db, community), day_of(now)))

    async def _switch_on(self, request: Request) -> None:
        if missing := [p for p in request.caller.missing if p not in PICTURE_PERMISSIONS]:
            names = permission_names(request.w, missing)
            raise Refused("To post here I need: {permissions}.", permissions=names)
        past, _ = _schedule(None, request.community.zone, self._clock.now())
        async with self._db.transaction() as tx:
            await channels.choose(tx, request.community.id, request.place, request.public_w.language, past)


def _setting_page(request: Request, channel: PostChannel | None, today: int) -> Screen:
    w, here = request.w, channel is not None and channel.place == request.place
    hour, zone = _hour_and_zone(channel and channel.hour, request.community.zone)
    about = w(
        "One post a day, at {time} ({zone}), with the last deal's podium and streaks."
        " None if nobody here played.",
        time=f"{hour:02}:00",
        zone=zone_name(w, zone),
    )
    state = w("It is off.")
    rows: list[tuple[Button, ...]] = (
        [] if here else [(Button(w("Post in this chat"), _setting_id("on"), Tone.GREEN),)]
    )
    if channel:
        state = w("It is on, in this chat.") if here else w("It is on, in another channel.")
        rows.append(
            (Button(w("Change the hour"), _setting_id("hour")), Button(w("Switch off"), _setting_id("off")))
        )
    month = button_id(DailyVerb.TODAY, DailyPage.MONTH, request.community.id, today, 0)
    text = lines(bold("📣 " + w("Daily post")), about, state)
    return Screen(text, buttons=(*rows, (Button(w("The month"), month),)))


def _hours_page(w: Words, zone: str) -> Screen:
    hours = [Button(f"{hour:02}:00", _setting_id("hour", hour)) for hour in _HOURS]
    question = w("At what time ({zone}) shall I post?", zone=zone_name(w, zone))
    return Screen(lines(question), buttons=(*in_rows(hours, 4), (Button(w("‹ Back"), _setting_id("ask")),)))


def _zone_page(w: Words, now: float, page: str) -> Screen:
    return zone_question(w, now, partial(_setting_id, "zone"), page)
