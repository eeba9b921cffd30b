"""What a person does, the same on both stand-ins."""

from bot.ui.buttons import PREFIX, Answer, Verb, button_id
from tests.rigs.discord.reading import LOADING, split_notice
from tests.rigs.verbs import BUTTONS

COMMAND, PRESS = 2, 3
LOCALES = {"en": "en-US", "es": "es-ES", "fr": "fr"}
OPENING = "🃏"


def command_data(registered, name, options, *, direct=False):
    """As Discord sends it. Its apps offer only what is registered, but any value goes through here."""
    root = next(command for command in registered if command["name"] == "tute")
    assert any(option["name"] == name for option in root["options"]), f"/tute {name} is not registered"
    assert int(direct) in root["contexts"], "/tute is not registered for this kind of chat"
    kinds = {bool: 5, int: 4}
    given = [{"name": k, "type": kinds.get(type(v), 3), "value": v} for k, v in options.items()]
    return {
        "id": root["id"],
        "name": "tute",
        "type": 1,
        "options": [{"name": name, "type": 1, "options": given}],
    }


def press_data(button_id):
    return {"custom_id": button_id, "component_type": 2}


def asks_for_hand(data):
    if "custom_id" in data:
        pressed = data["custom_id"]
        return BUTTONS.answer_to(pressed) is Answer.HAND or pressed == button_id(Verb.LESSON_APART)
    return data["options"][0]["name"] in ("play", "solo", "hand", "join", "today", "learn")


def has_cards(body):
    buttons = (button for row in body.get("components") or () for button in row["components"])
    return any(button.get("custom_id", "").startswith(f"{PREFIX}{Verb.PLAY}:") for button in buttons)


def is_drawn(message):
    """Holds more than a notice, or the sign that a hand is coming."""
    return not message["flags"] & LOADING and split_notice(message["content"])[0] not in ("", OPENING)


class DiscordActor:
    """A stand-in supplies `direct`, `sees`, `_commands`, `_is_hand` and `_interact`."""

    platform = "discord"

    def __init__(self, person, name, language, moderator, channel):
        self.id, self.name, self.moderator, self.channel = str(person), name, moderator, channel
        self.locale = LOCALES.get(language, language)

    async def command(self, name, /, **options):
        data = command_data(self._commands(), name, options, direct=self.direct)
        return await self._interact(COMMAND, data, None)

    async def press(self, label, on=None):
        button, on = self.find(label, on)
        return await self.forge(button.id, on)

    async def play_computer(self, **options):
        """Start a match against the computer that has a public table, as `solo` does not."""
        notice = await self.command("play", mode="habanero", **options)
        await self._until(lambda: any(message.button("Start") for message in self.sees()))
        await self.press("Start")
        return notice

    async def _until(self, condition):
        assert condition()

    async def forge(self, button_id, on):
        return await self._interact(PRESS, press_data(button_id), on)

    def find(self, label, on=None):
        """The button, and the message that it is on."""
        in_sight = [on] if on else self.sees()
        for message in reversed(in_sight):
            if button := message.button(label):
                return button, message
        raise AssertionError(f"{self.name} sees no {label!r} in {in_sight}")

    def hand(self):
        for message in reversed(self.sees()):
            if message.private and self._is_hand(message.id) and is_drawn(message.raw):
                return message
        return None
