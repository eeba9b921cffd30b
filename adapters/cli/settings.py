"""The owner's settings, from the environment and from `.env`."""

import difflib
import os
from collections.abc import Iterable, Mapping, MutableMapping
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from adapters.cli.envfile import ENV_FILE, read_env
from adapters.cli.environment import NETWORK_SETTINGS, export_network, merged, read_secret, wiped_by_host
from adapters.cli.problems import Problem
from adapters.cli.tokens import DISCORD, KINDS, TELEGRAM, TokenKind, read_token, redact
from bot.config import Config
from bot.language.words import LANGUAGES
from bot.store.files import backup_folder

_DEFAULT = Config(Path("tute.db"))
_PORT = "a port number from 1 to 65535"
_HOST, _AN_ADDRESS = r"^[\w.:-]+$", "an address like 127.0.0.1"
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Settings(BaseModel):
    """The owner's settings, checked.

    A field's alias is the setting's name, and its description completes "NAME must be".
    """

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    discord_token: str | None = Field(None, alias="DISCORD_TOKEN", repr=False)
    telegram_token: str | None = Field(None, alias="TELEGRAM_TOKEN", repr=False)
    database: Path = Field(_DEFAULT.database, alias="TUTE_DATABASE", description="the path of a file")
    backup_dir: Path | None = Field(None, alias="TUTE_BACKUP_DIR", description="the path of a folder")
    language: str | None = Field(None, alias="TUTE_LANGUAGE", description=f"one of {', '.join(LANGUAGES)}")
    computer_pause: Annotated[float, BeforeValidator(lambda text: text.replace(",", "."))] = Field(
        _DEFAULT.computer_pause, alias="TUTE_COMPUTER_PAUSE", ge=0, le=60, description="from 0 to 60 seconds"
    )
    telegram_ephemeral: bool = Field(True, alias="TUTE_TELEGRAM_EPHEMERAL", description="on or off")
    rate_limits: bool = Field(True, alias="TUTE_RATE_LIMITS", description="on or off")
    open_play: bool = Field(_DEFAULT.open_play, alias="TUTE_OPEN_PLAY", description="on or off")
    contact: str = Field(
        _DEFAULT.contact,
        alias="TUTE_CONTACT",
        max_length=200,
        description="one line of up to 200 characters, with no token or password: players see it",
    )
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = Field(
        "info", alias="TUTE_LOG_LEVEL", description="debug, info, warning or error"
    )
    practice_port: int | None = Field(None, alias="TUTE_PRACTICE_PORT", ge=0, le=65535, description=_PORT)
    public_url: str = Field(
        "", alias="TUTE_PUBLIC_URL", description="an https:// address with no password, ? or #"
    )
    web_port: int = Field(8742, alias="TUTE_WEB_PORT", ge=1, le=65535, description=_PORT)
    web_host: str = Field("127.0.0.1", alias="TUTE_WEB_HOST", pattern=_HOST, description=_AN_ADDRESS)
    health_port: int | None = Field(None, alias="TUTE_HEALTH_PORT", ge=0, le=65535, description=_PORT)
    health_host: str = Field("127.0.0.1", alias="TUTE_HEALTH_HOST", pattern=_HOST, description=_AN_ADDRESS)
    discord_api_url: str | None = Field(
        None, alias="DISCORD_API_URL", description="an http:// or https:// address that ends in /api/v10"
    )
    discord_gateway_url: str | None = Field(
        None, alias="DISCORD_GATEWAY_URL", description="a ws:// or wss:// address"
    )
    telegram_api_url: str | None = Field(
        None,
        alias="TELEGRAM_API_URL",
        description="an http:// or https:// address, the part before /bot<token>",
    )

    @property
    def config(self) -> Config:
        return Config(
            self.database,
            self.language,
            self.computer_pause,
            rate_limits=self.rate_limits,
            open_play=self.open_play,
            contact=self.contact,
            public_url=self.public_url,
            backups=self.backup_dir,
        )

    @property
    def database_refusal(self) -> str | None:
        """Why the bot won't start, if the host would wipe a database whose place the owner never chose."""
        return None if "database" in self.model_fields_set else wiped_by_host(self.database)

    @property
    def backups(self) -> Path:
        return backup_folder(self.database, self.backup_dir)

    @property
    def tokens(self) -> dict[TokenKind, str]:
        """The tokens that are set."""
        pairs = ((DISCORD, self.discord_token), (TELEGRAM, self.telegram_token))
        return {kind: token for kind, token in pairs if token}

    def address_of(self, kind: TokenKind) -> str:
        if kind is DISCORD:
            return self.discord_api_url or "https://discord.com/api/v10"
        return self.telegram_api_url or "https://api.telegram.org"

    @field_validator("discord_token")
    @classmethod
    def _discord_token(cls, text: str) -> str:
        return read_token(DISCORD, text)

    @field_validator("telegram_token")
    @classmethod
    def _telegram_token(cls, text: str) -> str:
        return read_token(TELEGRAM, text)

    @field_validator("database")
    @classmethod
    def _database(cls, path: Path) -> Path:
        if not path.name or str(path) == ":memory:":
            raise ValueError
        return path

    @field_validator("database", "backup_dir")
    @classmethod
    def _path(cls, path: Path) -> Path:
        if not str(path).isprintable():
            raise ValueError
        os.fsencode(path)  # a ValueError when this system's locale can't spell the name
        try:
            return path.expanduser()
        except RuntimeError:
            raise ValueError from None

    @field_validator("contact")
    @classmethod
    def _contact(cls, text: str) -> str:
        if len(text.splitlines()) > 1 or redact(text) != text:
            raise ValueError
        text.encode()  # a ValueError when this system's locale could not read it
        return text

    @field_validator("language")
    @classmethod
    def _language(cls, text: str) -> str:
        """Accept "es", "ES", "es_ES.UTF-8" or "Español"."""
        word = text.lower().replace("_", "-").partition("-")[0]
        for code, name in LANGUAGES.items():
            if word in (code, name.lower()):
                return code
        raise ValueError

    @field_validator("public_url")
    @classmethod
    def _public_url(cls, text: str) -> str:
        """Accept a bare domain too, and http:// only on this computer, since a link holds a secret."""
        url = text if "://" in text else f"https://{text}"
        parts = urlsplit(url)
        _address(url, "https", *["http"] * (parts.hostname in _LOOPBACK))
        if "@" in parts.netloc or {"?", "#"} & set(url) or not url.isprintable() or redact(url) != url:
            raise ValueError
        return parts.geturl().rstrip("/")

    @field_validator("discord_api_url")
    @classmethod
    def _discord_api_url(cls, text: str) -> str:
        url = _address(text, "http", "https").rstrip("/")
        if not url.endswith("/api/v10"):
            raise ValueError
        return url

    @field_validator("discord_gateway_url")
    @classmethod
    def _discord_gateway_url(cls, text: str) -> str:
        return _address(text, "ws", "wss")

    @field_validator("telegram_api_url")
    @classmethod
    def _telegram_api_url(cls, text: str) -> str:
        url = _address(text, "http", "https").rstrip("/")
        path = urlsplit(url).path
        if ":" in path:  # the token itself
            raise ValueError
        return url.removesuffix("/bot") if path else url


_FIELDS = {str(field.alias): field.description for field in Settings.model_fields.values()}
_TOKENS = {name for kind in KINDS for name in (kind.setting, kind.file_setting)}
FILE_SETTINGS = ("TUTE_DATABASE", "TUTE_BACKUP_DIR")
EXPECTED = (*_FIELDS, *(kind.file_setting for kind in KINDS))


def load_settings(environment: MutableMapping[str, str] = os.environ, env_file: Path = ENV_FILE) -> Settings:
    """Read and check the settings. Raises `Problem`, with a line for each setting that is wrong."""
    return check_settings(with_secrets(gather_settings(environment, env_file)))


def load_file_settings() -> Settings:
    """Read only the paths of the database and its backups, so that no other setting can get in the way."""
    values = gather_settings()
    return check_settings({name: values[name] for name in values if name in FILE_SETTINGS})


def gather_settings(
    environment: MutableMapping[str, str] = os.environ, env_file: Path = ENV_FILE
) -> dict[str, str]:
    """Collect the settings that have a value. Those for the network go into the environment instead.

    Call it once: `.env` may be a pipe.
    """
    saved = read_env(env_file)
    values = merged(saved, environment, (*EXPECTED, *NETWORK_SETTINGS))
    unknown = [name for name in values if name not in EXPECTED and (name in saved or name[:5] == "TUTE_")]
    if mistakes := [line for name in unknown if (line := _misspelt(name, values))]:
        raise Problem(*mistakes)
    export_network(values, environment)
    return {name: value for name, value in values.items() if value and name in EXPECTED}


def with_secrets(values: Mapping[str, str], kinds: Iterable[TokenKind] = KINDS) -> dict[str, str]:
    """Add the tokens that files hold. Raises `Problem`."""
    whole = dict(values)
    for kind in kinds:
        if path := whole.pop(kind.file_setting, None):
            if kind.setting in whole:
                raise Problem(f"{kind.setting} and {kind.file_setting} are both set. Keep one of them.")
            try:
                whole[kind.setting] = read_token(kind, read_secret(kind.file_setting, path))
            except ValueError as error:
                raise Problem(f"The file in {kind.file_setting} {error}") from None
    return whole


def without_tokens(values: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in values.items() if name not in _TOKENS}


def check_settings(values: Mapping[str, str]) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as invalid:
        lines = [_complaint(error, values) for error in invalid.errors()]
    if sum("which belongs in" in line for line in lines) == len(KINDS):
        swapped = (
            "DISCORD_TOKEN and TELEGRAM_TOKEN are swapped: each holds the other's token. Swap them back."
        )
        lines = [swapped, *lines[len(KINDS) :]]
    raise Problem(*lines)


def _complaint(error: Mapping[str, Any], values: Mapping[str, str]) -> str:
    name = error["loc"][0]
    if _FIELDS[name] is None:
        return f"{name} {error['ctx']['error']}"
    # A long value may be a token on the wrong line.
    found = f", not {values[name]!r}" if len(values[name]) <= 16 else ""
    return f"{name} must be {_FIELDS[name]}{found}."


def _misspelt(name: str, values: Mapping[str, str]) -> str | None:
    """A complaint about an unknown name. Only near misses count in `.env`, which other programs may share."""
    ours = name.startswith("TUTE_")
    near = difflib.get_close_matches(name, EXPECTED, n=1, cutoff=0.7 if ours else 0.85)
    if ours:
        near = [name[5:]] if name[5:] in EXPECTED else near
    elif not near or values.get(near[0].removesuffix("_FILE")) or values.get(f"{near[0]}_FILE"):
        return None
    advice = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(EXPECTED)}."
    return f"{name[:40]} is not a setting. {advice}"


def _address(text: str, *schemes: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0 or " " in text:
        raise ValueError
    return text
