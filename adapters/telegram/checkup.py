"""What `tute doctor` asks Telegram: whatever can keep updates from the bot. Nothing is changed."""

from telegram import Bot
from telegram.error import Conflict, TelegramError

from adapters.errors import Finding, Mark
from adapters.telegram import LOCALES, menu
from adapters.telegram.api import call_raw
from adapters.telegram.faults import fault_of
from bot.language.words import Languages

_LISTENING = 4  # seconds, in which a poller that was cut off comes back


async def examine(bot: Bot, *, listen: bool) -> tuple[Finding, ...]:
    """Run the checks. To `listen` cuts off any other poller for a moment, so this bot must be stopped."""
    findings = []
    if bot.bot.can_join_groups is False:
        cure = "Send /setjoingroups to @BotFather, and choose Enable."
        findings.append(Finding(Mark.FAIL, f"The bot can't be added to groups. {cure}"))
    for subject, check in (("Who gets its updates", _updates(bot, listen)), ("The command menu", _menu(bot))):
        try:
            findings.append(await check)
        except TelegramError as error:
            findings.append(Finding(Mark.NOTE, f"{subject} could not be checked ({fault_of(error)})."))
    return tuple(findings)


async def _updates(bot: Bot, listen: bool) -> Finding:
    webhook = await call_raw(bot, "getWebhookInfo")
    if webhook.get("url"):  # not shown, since such an address often holds a token
        return Finding(
            Mark.FAIL,
            "A webhook sends this bot's commands and presses to another program. Stop that program,"
            " or make a new bot for tute. `tute run` removes the webhook.",
        )
    if listen:
        try:
            await call_raw(
                bot, "getUpdates", seconds=_LISTENING + 10, timeout=_LISTENING
            )  # no offset: none is taken
        except Conflict:
            return Finding(
                Mark.FAIL,
                "Another program is using this token, and would take players' presses. Stop it,"
                " or ask @BotFather for a new token with /revoke.",
            )
        return Finding(Mark.OK, "No webhook is set, and no other program was heard using the token.")
    return Finding(Mark.OK, "No webhook is set.")


async def _menu(bot: Bot) -> Finding:
    languages = Languages()
    languages.include(LOCALES)
    if await menu.is_current(bot, languages):
        return Finding(Mark.OK, "The command menu is up to date.")
    return Finding(Mark.NOTE, "The command menu is not up to date. `tute run` writes it.")
