"""Who is behind an interaction, and what the bot may do where it happened."""

import discord

from bot.model.people import Caller, Permission, Person, PersonId, Place, shown_name

PLATFORM = "discord"

# Pictures are plain attachments, so Embed Links is not among them.
NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def invite_link(application: int) -> str:
    """The link that adds the bot to a server."""
    return discord.utils.oauth_url(
        application, permissions=NEEDED | discord.Permissions(create_public_threads=True)
    )


def place_of(guild: int | None, channel: int | None) -> Place:
    return Place(PLATFORM, str(guild or channel), str(channel), private=guild is None)


def is_direct(interaction: discord.Interaction) -> bool:
    """Whether this is the person's own chat with the bot, where any message is private."""
    return interaction.context.dm_channel


def person_of(user: discord.User | discord.Member, locale: str | None) -> Person:
    name = shown_name(user.display_name, otherwise="") or user.name
    return Person(PersonId(PLATFORM, str(user.id)), name, locale)


def caller_of(interaction: discord.Interaction) -> Caller:
    rights = interaction.permissions
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    channel = interaction.guild.get_channel(parent) if parent and interaction.guild else interaction.channel
    return Caller(
        person_of(interaction.user, str(interaction.locale.value)),
        place_of(interaction.guild_id, interaction.channel_id),
        moderator=rights.administrator or rights.manage_guild or rights.manage_messages,
        community_locale=str(interaction.guild_locale.value) if interaction.guild_locale else None,
        missing=_missing(interaction),
        parent_channel=str(parent or ""),
        channel_title=f"#{channel.name}" if isinstance(channel, discord.abc.GuildChannel) else "",
    )


def may_write(interaction: discord.Interaction) -> bool:
    """Whether the person could post a message of their own in this channel or thread."""
    rights, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    return rights.administrator or (rights.send_messages_in_threads if in_thread else rights.send_messages)


def _missing(interaction: discord.Interaction) -> tuple[Permission, ...]:
    granted, channel = interaction.app_permissions, interaction.channel
    if interaction.guild_id is None or granted.administrator:
        return ()
    held = {Permission.VIEW_CHANNEL: granted.view_channel}
    if isinstance(channel, discord.Thread):
        open_to_bot = granted.manage_threads or not channel.locked
        held[Permission.SEND_IN_THREADS] = granted.send_messages_in_threads and open_to_bot
    else:
        held[Permission.SEND_MESSAGES] = granted.send_messages
    held[Permission.ATTACH_FILES] = granted.attach_files
    return tuple(permission for permission, has in held.items() if not has)
