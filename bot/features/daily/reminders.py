"""The daily deal's reminder: one private message a day, for those who ask and have yet to play."""

from functools import partial

from bot.features.daily import wording
from bot.features.daily.store import reminders as stored
from bot.features.daily.store import tries
from bot.features.daily.store.reminders import Reminder
from bot.features.daily.verbs import DailyVerb
from bot.features.daily.wording import DailyPage
from bot.language.text import bold, lines
from bot.language.words import Refused, Words
from bot.model.people import PersonId
from bot.model.terms import day_of
from bot.routing.choices import private_chat_of
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.alarm import Alarm
from bot.runtime.clock import DAY, HOUR
from bot.store.bulletins import Bulletin
from bot.store.database import Transaction
from bot.tables import lobby
from bot.ui.buttons import button_id, unknown_button
from bot.ui.reply import HandReply, Notice, OpenPrivateChat, PageReply, Reply
from bot.ui.screen import Button, Screen, Tone

REMINDER = "daily_reminder"  # a bulletin's kind, whose subject is a day
MOST_UNANSWERED = 7
_LATEST = 22 * HOUR  # in the UTC day, so that there is time to play

_id = partial(button_id, DailyVerb.TODAY, DailyPage.REMINDER)


class DailyReminders:
    def __init__(self, services: Services) -> None:
        self._services, self._db, self._clock = services, services.db, services.clock
        self.alarm = Alarm("the daily reminders", self._send_due, services.clock, services.tasks)

    async def button(self, w: Words, person: PersonId, table: int) -> list[Button]:
        """The switch for the result at a table. There is none where the bot can't write first."""
        surface = self._services.surfaces.get(person.platform)
        if surface is None or not surface.notifies:
            return []
        if await stored.find(self._db, person):
            return [Button("🔕 " + w("Stop reminding me"), _id("off", table))]
        return [Button("🔔 " + w("Remind me tomorrow"), _id("on", table))]

    async def press(self, request: Request) -> Reply:
        """Offer or switch the reminder. Arguments after the first: ask, on or off, and any table."""
        w, wish = request.w, request.word(1)
        if wish == "ask":
            yes = Button("🔔 " + w("Remind me tomorrow"), _id("on"), Tone.GREEN)
            return PageReply(
                Screen(lines(w("Shall I remind you of the daily deal here?")), buttons=((yes,),))
            )
        if wish == "off":
            async with self._db.transaction() as tx:
                await stored.erase(tx, request.who)
            answer = w("🔕 No more reminders of the daily deal.")
        elif wish != "on":
            raise unknown_button()
        elif await self._switch_on(request):
            answer = w("🔔 I will write to you at about this time, on days when you have not played yet.")
        else:
            ask = button_id(DailyVerb.TODAY_APART, DailyPage.REMINDER, "ask")
            return OpenPrivateChat(
                w("I can't write to you in private yet. Open a private chat with me, then try again."), ask
            )
        if not request.arguments[2:]:
            return PageReply(Screen(lines(answer), buttons=((wording.play_button(w),),)), private=True)
        table = await self._services.tables.get(request.number(2), request.caller)
        lobby.require_seat(table, request.who)
        return HandReply(table.id, Notice(answer))

    async def _switch_on(self, request: Request) -> bool:
        """Turn the reminder on. Return False if the bot can't write to the caller in private."""
        surface = self._services.surfaces.get(request.who.platform)
        if surface and not surface.notifies:
            raise Refused("I can't send reminders here.")
        if (place := await private_chat_of(self._services, request)) is None:
            return False
        now = self._clock.now()
        due_at = (day_of(now) + 1) * DAY + min(now % DAY, _LATEST)
        async with self._db.transaction() as tx:
            await stored.save(tx, Reminder(request.who, place, request.w.language, due_at, 0))
        self.alarm.ring()
        return True

    async def _send_due(self) -> float | None:
        now = self._clock.now()
        for person in await stored.due(self._db, now):
            async with self._db.transaction() as tx:
                if (reminder := await stored.find(tx, person)) and reminder.due_at <= now:
                    await self._remind(tx, reminder, now)
        next_at = await stored.next_due(self._db)
        return None if next_at is None else min(HOUR, max(1, next_at - now))

    async def _remind(self, tx: Transaction, reminder: Reminder, now: float) -> None:
        person, today = reminder.person, day_of(now)
        todays = today * DAY + reminder.due_at % DAY
        if reminder.unanswered >= MOST_UNANSWERED or not await self._services.gate.may_play(tx, person):
            await stored.erase(tx, person)
        elif todays > now:  # the bot was down when an earlier day's was due
            await stored.save(tx, reminder._replace(due_at=todays))
        elif await tries.since(tx, person, today):
            await stored.save(tx, reminder._replace(due_at=todays + DAY))
        else:
            await stored.save(tx, reminder._replace(due_at=todays + DAY, unanswered=reminder.unanswered + 1))
            await self._services.bulletins.post(
                tx, REMINDER, today, reminder.place, reminder.language, person=person
            )

    async def render(self, w: Words, bulletin: Bulletin) -> Screen | None:
        day, person = bulletin.subject, bulletin.person
        assert person is not None
        reminder = await stored.find(self._db, person)
        if reminder is None or day != day_of(self._clock.now()) or await tries.since(self._db, person, day):
            return None
        me = await tries.regular(self._db, person)
        streak = me.streak_to(day - 1) if me else 0
        text = lines(
            bold("📅 " + wording.title(w, day)),
            w("🔥 Play it to keep your streak of {days}.", days=wording.days(w, streak))
            if streak > 1
            else w("You have not played it yet."),
            w("This is my last reminder, unless you play.") if reminder.unanswered >= MOST_UNANSWERED else "",
        )
        stop = Button("🔕 " + w("Stop reminding me"), _id("off"))
        return Screen(text, buttons=((wording.play_button(w),), (stop,)))

    async def refused(self, tx: Transaction, bulletin: Bulletin) -> None:
        if bulletin.chat_gone and bulletin.person:
            await stored.erase(tx, bulletin.person)
