"""Files of posts and private messages."""

import json
import re
from collections.abc import Iterator
from typing import Any

from referee.errors import RefereeError
from referee.reading.files.thread import Defaults
from referee.reading.message import INBOX, THREAD, Channel, Message
from referee.reading.names import account
from referee.reading.times import read_time

_CHANNELS: dict[str, Channel] = {"thread": THREAD, "post": THREAD, "inbox": INBOX, "pm": INBOX}
_HEADER = re.compile(
    r"(?:(?P<channel>PM|Post) +)?(?:#(?P<id>\w+) +)?(?:\[(?P<time>\d[^\]]{5,40})\] +)?"
    r"(?P<author>[^\s:][^:]{0,59}):(?: |$)(?P<text>.*)"
)


def read_messages(text: str, source: str, defaults: Defaults) -> list[Message]:
    rows = _json_rows(text, source) if re.match(r"\s*(\{|\[\s*[\]{])", text) else _typed_rows(text, defaults)
    messages = []
    for place, row in rows:
        try:
            messages.append(_message(row, defaults))
        except RefereeError as error:
            raise RefereeError(f"{source}, {place}: {error}") from error
    return messages


def _json_rows(text: str, source: str) -> Iterator[tuple[str, Any]]:
    try:
        values = json.loads(text) if text.lstrip()[0] == "[" else [json.loads(x) for x in text.split("\n") if x]
    except ValueError as error:
        raise RefereeError(f"{source} is not valid JSON: {error}.") from error
    return ((f"message {number}", row) for number, row in enumerate(values, 1))


def _typed_rows(text: str, defaults: Defaults) -> list[tuple[str, Any]]:
    labels = set(defaults.labels) - {account(name) for name in defaults.players}
    rows: list[tuple[str, Any]] = []
    marked = False  # once a message has an id or a time, a line with neither starts no new one
    for number, line in enumerate(text.split("\n"), 1):
        header = _HEADER.fullmatch(line)
        has_mark = bool(header and (header["id"] or header["time"]))
        marked = marked or has_mark
        if header and (
            has_mark
            or not (marked or account(header["author"]) in labels or re.search(r"\[b\]|\*\*", header["author"]))
        ):
            rows.append((f"line {number}", header.groupdict()))
        elif rows:
            rows[-1][1]["text"] += "\n" + line.removeprefix("  ")
        elif line.strip():
            rows.append((f"line {number}", {"text": line}))
    return rows


def _message(row: Any, defaults: Defaults) -> Message:
    if not isinstance(row, dict) or not row.get("author"):
        raise RefereeError('no author is given. Start each message with its sender, as in "Ann: kill Ben".')
    channel = _CHANNELS.get(str(row.get("channel")).lower(), defaults.channel)
    if channel is None:
        raise RefereeError("nothing says whether this is public. Add --thread or --pm.")
    return Message(
        channel=channel,
        author=str(row["author"]).strip(),
        text=str(row.get("text", "")).strip(),
        markup=defaults.markup,
        id=None if row.get("id") is None else str(row["id"]),
        time=read_time(str(row["time"]), defaults.zone) if row.get("time") else None,
        url=row.get("url"),
        deleted=row.get("deleted") is True,
    )
