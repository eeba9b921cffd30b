"""The environment as containers and secrets managers hand it over."""

import os
import re
from collections.abc import Collection, Mapping, MutableMapping
from pathlib import Path

from adapters.cli.envfile import as_in_env_file, read_text
from adapters.cli.problems import Problem
from adapters.cli.tokens import KINDS
from adapters.network import CERTIFICATE_SETTINGS, PROXY_SETTINGS

NETWORK_SETTINGS = (*PROXY_SETTINGS, *CERTIFICATE_SETTINGS)

_QUOTES = "\"'“”‘’"
_COMMENT = re.compile(r"(^|\s)#")
# What Kubernetes and Docker's links add for a service whose name starts with "tute"
_LINK = re.compile(r".*_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT_\d+_(TCP|UDP|SCTP)(_\w+)?)")
_LINK_ADDRESS = ("tcp://", "udp://", "sctp://")
# What compose files and images commonly define for themselves
_DEPLOYMENT = re.compile(r"TUTE_(VERSION|IMAGE|TAG|UID|GID|HOME)")
_CONTAINER_FILES = ("/.dockerenv", "/run/.containerenv")
_CONTAINER_NAMES = ("KUBERNETES_SERVICE_HOST",)
# Services that wipe the disk at each deploy, by a variable that each of them sets
_WIPING_HOSTS = {
    "DYNO": "Heroku",
    "K_SERVICE": "Cloud Run",
    "RENDER": "Render",
    "RAILWAY_SERVICE_ID": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
}


def merged(saved: Mapping[str, str], environment: Mapping[str, str], ours: Collection[str]) -> dict[str, str]:
    """`.env` and the environment by upper-case name. The environment wins, even with an empty value."""
    # Of two spellings the capitals count, but for proxies the lower case does, as in other programs.
    names = sorted(environment, key=lambda name: name.isupper() != (name.upper() in PROXY_SETTINGS))
    given = _without_links({name.strip(" \ufeff").upper(): environment[name] for name in names})
    given |= {name: _without_comment(name, given[name]) for name in ours if name in given}
    values = dict(saved)
    for kind in KINDS:  # a token and its file are one setting
        if kind.setting in given or given.get(kind.file_setting):
            values.pop(kind.setting, None)
            values.pop(kind.file_setting, None)
    # Quotes reach the environment from `docker run --env-file` and from Windows' `set`.
    values = {name: value.strip().strip(_QUOTES).strip() for name, value in (values | given).items()}
    return {name: value for name, value in values.items() if not _DEPLOYMENT.fullmatch(name)}


def export_network(values: Mapping[str, str], environment: MutableMapping[str, str]) -> None:
    """Put the network's settings in the environment, where Python and OpenSSL read them."""
    for name in NETWORK_SETTINGS:
        if name in values:
            environment[name] = values[name]
            if name.lower() in environment:
                environment[name.lower()] = values[name]


def read_secret(setting: str, path: str) -> str:
    """Read a token from its file. The path is not quoted unless it is there, since it may be the token."""
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (this one never raises)
    try:
        text = read_text(file).strip()
    except (FileNotFoundError, ValueError):
        raise Problem(
            f"{setting} names no file that exists. Check the path, and the secret's mount."
        ) from None
    except IsADirectoryError:
        raise Problem(f"{setting} names a folder, {file}. Name the file that holds the token.") from None
    except OSError as error:
        raise Problem(f"{setting} names a file that can't be read: {error.strerror}.") from None
    if not text:
        raise Problem(f"{setting} names an empty file, {file}. Put the token in it.")
    return text


def lost_with_container(database: Path) -> str | None:
    """A warning, if the database lies in a container's own files."""
    names = (*_CONTAINER_NAMES, *_WIPING_HOSTS)
    if not (any(map(os.path.exists, _CONTAINER_FILES)) or any(map(os.environ.get, names))):
        return None
    where = database.resolve()
    if not os.environ.get("DYNO") and any(
        map(os.path.ismount, (where, *where.parents[:-1]))
    ):  # Heroku has none
        return None
    return f"{where} is on no volume, and will be lost with this container. Put TUTE_DATABASE on one."


def wiped_by_host(database: Path) -> str | None:
    """A refusal, if a hosting service is sure to wipe this database."""
    host = next((host for name, host in _WIPING_HOSTS.items() if os.environ.get(name)), None)
    if host is None or not lost_with_container(database):
        return None
    return (
        f"{host} wipes its disk at each deploy, and {database.resolve()} is on no volume. Set TUTE_DATABASE"
        " to a file on a volume or, for a trial that may be lost, to any other file."
    )


def _without_links(given: Mapping[str, str]) -> dict[str, str]:
    """Drop the variables that link containers. A Service named `tute-health` even sets TUTE_HEALTH_PORT."""
    linked = [
        name.removesuffix("PORT")
        for name, value in given.items()
        if name.endswith("_PORT") and value.startswith(_LINK_ADDRESS)
    ]
    added = {f"{service}{ending}" for service in linked for ending in ("PORT", "NAME")}
    inherited = tuple(f"{service}ENV_" for service in linked)
    return {
        name: value
        for name, value in given.items()
        if not (name in added or name.startswith(inherited) or _LINK.fullmatch(name))
    }


def _without_comment(name: str, value: str) -> str:
    """Drop a trailing comment, which `docker run --env-file` passes on."""
    if not _COMMENT.search(value):
        return value
    if name == "TUTE_CONTACT" and not value.lstrip().startswith(tuple(_QUOTES)):
        return re.split(r"(?:^|\s)#\s", value)[0]  # "#help" is a channel
    if name == "TUTE_DATABASE" or name.endswith(("_FILE", "_DIR", "_BUNDLE")):
        # A file or folder that really has such a name is meant: tables may be in it.
        path = Path(value.strip().strip(_QUOTES))
        if any(_COMMENT.search(part.name) and os.path.lexists(part) for part in (path, *path.parents)):
            return value
    return as_in_env_file(value)
