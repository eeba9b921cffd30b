"""A person with Telegram on their phone. They press only what they see."""

import asyncio

from tests.rigs.telegram.world import ANONYMOUS, BOT, USERNAME


def _as_word(option, value):
    if isinstance(value, bool):
        return option if value else f"no{option}"
    return {"players": f"{value}p", "hands": f"{value}hands"}.get(option, str(value))


def as_typed(name, options):
    words = [_as_word(option, value) for option, value in options.items()]
    return " ".join([f"/{'tute' if name == 'play' else name}@{USERNAME}", *words])


def _asks_for_a_tap(message):
    buttons = [button.get("callback_data", "") for row in message.keyboard for button in row]
    return message.replies_to and len(buttons) == 1 and buttons[0].startswith(("c1:", "t1:hand:"))


class TelegramActor:
    """Implements `tests.rigs.stage.Actor`. On the real clock, a press returns once it is answered and a
    command once the bot has fetched it: wait for what follows with `BotApi.until`.
    """

    platform = "telegram"

    def __init__(self, api, user, chat, topic=None):
        self._api, self._world, self.user = api, api.world, user
        self._chat, self.topic = chat, topic
        self.id, self.name = str(user["id"]), user["first_name"]
        self.own_chat = self._world.chats[user["id"]]
        self.follows_links = True
        self.patience = 10  # real seconds
        self.answer = None  # to the last press: answerCallbackQuery's parameters, or None if none came

    @property
    def chat(self):
        return self._world.chats[self._chat.moved_to or self._chat.id]

    def at(self, chat, topic=None):
        """The same person, looking at another chat or topic."""
        return TelegramActor(self._api, self.user, chat, topic)

    def in_private(self, topic=None):
        return self.at(self.own_chat, topic)

    async def command(self, name, /, **options):
        named = (
            [{"type": "text_mention", "user": self._world.users[int(options["player"])]}]
            if "player" in options
            else None
        )
        before = next(self._world.numbers)
        listed = self._in_menu(as_typed(name, {}).partition("@")[0], "en")
        notice = await self.type(as_typed(name, options), entities=named)
        # A command that is not in the menu is sent in public, so a private answer takes one more tap.
        asking = [m for m in self._messages() if m.order > before and _asks_for_a_tap(m) and not listed]
        return (
            await self.forge(asking[0].keyboard[0][0]["callback_data"], asking[0].seen())
            if asking
            else notice
        )

    async def type(self, text, /, *, anonymous=False, edited=False, to_bot=False, **fields):
        """Send any text, with any more `fields`. Returns the notice that came back, else ""."""
        world, chat = self._world, self.chat
        word, _, addressee = text.split()[0].lower().partition("@")
        message = chat.envelope(0, world.now(), self.topic) | {"from": self.user, "text": text}
        message = {name: value for name, value in (message | fields).items() if value is not None}
        if anonymous:
            message |= {"from": ANONYMOUS, "sender_chat": chat.json()}
        if chat is self.own_chat and chat.bot != "member":
            world.set_bot(chat, "member", by=self.user)
        if self._is_ephemeral(word, addressee) and not anonymous and not edited:
            number = world.invite(world.ephemeral_commands, self.user["id"], chat, self.topic)
            message |= {"ephemeral_message_id": number, "receiver_user": BOT}
        else:
            message["message_id"] = world.next_id(chat)
            if word.startswith("/") and world.switches.history:
                chat.commands[message["message_id"]] = message
        # Privacy mode. A bare command arrives when the bot was the last bot to speak, as here it always is.
        heard = chat.id > 0 or chat.bot == "administrator" or to_bot or word.startswith("/")
        if not heard or chat.bot == "kicked" or chat.deleted:
            return ""
        if self.topic in chat.threads:
            chat.threads[message["message_id"]] = self.topic
        number = world.push("edited_message" if edited else "message", message)
        if self._api.settle:
            await self._api.settle()
        else:
            await self._api.until(
                lambda: not world.updates or world.updates[0][1]["update_id"] > number, self.patience
            )
        notices = [m for m in self._messages() if m.order > number and m.kind == "text" and not m.keyboard]
        return next((m.read.text for m in notices if m.reader or m.replies_to), "")

    def _in_menu(self, word, language):
        menus = self._world.menus
        menu = menus.get(("all_group_chats", language)) or menus.get(("all_group_chats", None), ())
        return next((command for command in menu if f"/{command['command']}" == word), {})

    def _is_ephemeral(self, word, addressee):
        listed = self._in_menu(word, self.user["language_code"]).get("is_ephemeral")
        switches = self._world.switches
        supported = switches.ephemeral_commands and switches.ephemerals != "ignored"
        return (
            listed
            and supported
            and self.chat.id < 0
            and addressee in ("", self._world.me["username"].lower())
        )

    async def press(self, label, on=None):
        on = on or next((seen for seen in reversed(self.sees()) if seen.button(label)), None)
        assert on and on.button(label), f"{self.name} sees no button {label!r}"
        return await self.forge(on.button(label).id, on)

    async def forge(self, button_id, on):
        press = self.tap(button_id, on)
        if self._api.settle:
            await self._api.settle()
        else:
            async with asyncio.timeout(self.patience):
                await press.answered.wait()
        self.answer = press.answer
        text, url = (press.answer or {}).get("text", ""), (press.answer or {}).get("url")
        return (await self.open_link(url) or text) if url and self.follows_links else text

    def tap(self, button_id, on, *, inaccessible=False):
        """Press without waiting. Returns the press, whose `answered` is an event and `answer` the answer."""
        world, message = self._world, on.raw
        number = world.invite(world.presses, self.user["id"], message.chat)
        press = {"id": str(number), "from": self.user, "chat_instance": "1", "data": button_id}
        shown = message.chat.envelope(message.id, 0, None) if inaccessible else message.json()
        world.push("callback_query", press | {"message": shown})
        return world.presses[number]

    async def open_link(self, url):
        return await self.in_private().type(f"/start {url.partition('?start=')[2]}")

    def block(self):
        self._world.set_bot(self.own_chat, "kicked", by=self.user)

    def sees(self):
        return [message.seen() for message in self._messages()]

    def hand(self):
        hands = [message for message in self._private_messages() if message.hand]
        return max(hands, key=lambda message: message.order).seen() if hands else None

    def dismiss(self):
        for message in self._private_messages():
            message.lost = True

    def _private_messages(self):
        ephemeral = (
            m for m in self.chat.ephemerals.values() if m.reader == self.user["id"] and m.topic == self.topic
        )
        return [m for m in (*ephemeral, *self.own_chat.messages.values()) if not m.lost]

    def _messages(self):
        public = [m for m in self.chat.messages.values() if m.reader is None and m.topic == self.topic]
        return sorted(public + self._private_messages(), key=lambda message: message.order)
