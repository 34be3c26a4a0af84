"""The forums file: where each forum is, and how to find its credential."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from referee.app.connecting.forum_list import ForumConfig
from referee.errors import RefereeError
from referee.forums import ENGINES, Pace, Secret
from referee.forums.kinds import KINDS
from referee.reading.tables import MAX_BYTES, Table
from referee.reading.text import read_text
from referee.reading.times import read_length, read_zone

_PACE = ("gap", "timeout", "settling")


class Config(NamedTuple):
    forums: dict[str, ForumConfig]
    webhook: Secret | None = None


def read_config(path: Path) -> Config:
    file = Table.read(path)
    file.allow(("forums", *_ways("webhook")))
    forums = file.table("forums")
    webhook = _secret(file, "webhook", path)
    if webhook and not webhook.reveal().startswith(("https://", "http://")):
        raise file.mistake("webhook", "expected an address that starts with https://.")
    return Config({name: _forum(forums.table(name), path) for name in forums.values}, webhook)


def _forum(table: Table, path: Path) -> ForumConfig:
    """With no `account`, its threads are only followed."""
    table.allow(("engine", "url", "account", "poll", "time_zone", "console", *_PACE, *_ways("secret")))
    account, secret, zone = (
        table.get("account", str, ""),
        _secret(table, "secret", path),
        table.get("time_zone", str, ""),
    )
    if account and secret is None:
        raise table.mistake("secret_env", "give the key or password in a variable, or in a file with `secret_file`.")
    if secret and not account:
        raise table.mistake("account", "give the name of the account that this key or password is for.")
    return ForumConfig(
        engine=table.choice("engine", ENGINES if account else KINDS),
        url=table.get("url", str),
        account=account,
        secret=secret,
        poll=table.parsed("poll", table.get("poll", str, "30s" if account else "1m"), read_length),
        pace=Pace(**{key: _seconds(table, key) for key in _PACE if key in table.values}),
        time_zone=zone and table.parsed("time_zone", zone, read_zone).key,
        in_console=table.get("console", bool, not account),
    )


def _ways(key: str) -> tuple[str, str]:
    return f"{key}_env", f"{key}_file"


def _secret(table: Table, key: str, path: Path) -> Secret | None:
    """No message here may quote a value: a GM may have put the credential itself where its name belongs."""
    by_variable, by_file = _ways(key)
    if by_variable in table.values:
        if not (value := os.environ.get(str(table.values[by_variable]))):
            raise table.mistake(by_variable, "the environment has no variable of that name.")
        return Secret(value)
    if by_file not in table.values:
        return None
    source = path.parent / os.path.expandvars(str(table.values[by_file]))
    if not source.is_file():
        raise table.mistake(by_file, "there is no such file.")
    if os.name == "posix" and source.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) & ~_group_if_root(source):
        raise RefereeError(f"Others can read {source}. Run: chmod 600 {source}")
    return Secret(read_text(source, MAX_BYTES).strip())


def _group_if_root(source: Path) -> int:
    """systemd hands a credential over through an access list, which shows as root's group being able to read."""
    return stat.S_IRGRP if source.stat().st_gid == 0 and source.is_relative_to("/run/credentials") else 0


def _seconds(table: Table, key: str) -> float:
    value = table.values[key]
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 600:
        raise table.mistake(key, "expected a number of seconds, from 0 to 600.")
    return float(value)
