"""Who has the power to take a channel away from the bot. Discord does not say who did so."""

import discord
from cachetools import LRUCache

from adapters.discord.faults import UnknownMember, as_faults
from bot.delivery.surface import Fault
from bot.model.people import Blame, PersonId, Place

# Each of these can delete a channel or thread, remove the bot, or stop it writing.
_POWERS = discord.Permissions(
    administrator=True,
    manage_guild=True,
    manage_channels=True,
    manage_threads=True,
    manage_roles=True,
    kick_members=True,
    ban_members=True,
    moderate_members=True,
)
_REMEMBERED = 50_000


class Powers:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._seen = LRUCache[tuple[str, str], bool](_REMEMBERED)  # by channel and person

    def note(self, interaction: discord.Interaction) -> None:
        """Remember the person's permissions, which can't be looked up once the channel or server is gone."""
        if interaction.guild_id is not None:
            person = interaction.user.id
            has_power = _has_power(interaction.permissions, interaction.channel, person)
            self._seen[str(interaction.channel_id), str(person)] = has_power

    async def blame(self, place: Place, person: PersonId) -> Blame:
        has_power = self._seen.get((place.channel, person.id))
        if has_power is None:
            has_power = await self._look_up(place, int(person.id))
        return Blame.MAYBE if has_power else Blame.CLEAR

    async def _look_up(self, place: Place, person: int) -> bool:
        """Ask Discord whether the person has such a power. True if that can't be known."""
        if (guild := self._client.get_guild(int(place.community))) is None:
            return True
        channel = guild.get_channel_or_thread(int(place.channel))
        try:
            async with as_faults("looking up a member"):
                member = await guild.fetch_member(person)
            permissions = channel.permissions_for(member) if channel else member.guild_permissions
        except UnknownMember:
            return False
        except (Fault, discord.ClientException):
            return True
        return _has_power(permissions, channel, person)


def _has_power(permissions: discord.Permissions, channel: object, person: int) -> bool:
    """Whether a person could take the channel away. Whoever started a thread can remove the bot too."""
    return bool(permissions & _POWERS) or (isinstance(channel, discord.Thread) and channel.owner_id == person)
