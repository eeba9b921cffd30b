"""The monkey at tables that seat people from a channel, a group and the private chats of both platforms."""

from bot.ui.buttons import Verb
from tests.trials.monkey import Monkey


class MixedMonkey(Monkey):
    def _person(self, number, name, **traits):
        person = self._chats()[number % 2].person(name, **traits)
        return person.in_private() if number in (2, 3) else person

    def _chats(self):
        return [self.stage.discord, self.stage.telegram]

    def _could_press(self, seen, reader, another):
        return another if not seen.private and another in self._beside(reader) else reader

    def _beside(self, person):
        """Those who read the same public messages."""
        in_public = (self.people[0], self.people[1], self.people[4])
        return [other for other in in_public if other.platform == person.platform]

    async def _gather(self, host, options, guests):
        host, *others = self.people[host:] + self.people[:host]
        await host.command("play", invite=True, **options | {"room": "passport"})
        if found := self._newest(host, Verb.INVITE):
            await self._press(host, *found)
        page = next((seen for seen in reversed(host.sees()) if "start=code_" in seen.text), None)
        for guest in others[: max(guests, 1)] if page else ():
            await guest.command("join", code=page.text.partition("start=code_")[2][:8])
        if found := self._newest(host, Verb.START):
            await self._press(host, *found)

    async def _move(self, person, table, choice):
        await super()._move(person, table, choice)
        self._tally["moves across platforms"] += len({place.platform for place in table.places}) > 1
