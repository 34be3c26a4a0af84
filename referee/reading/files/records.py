"""JSON and JSON Lines: lists of messages, and the answers of forums' APIs."""

import json
import re
from collections.abc import Iterator
from typing import Any

from referee.errors import RefereeError
from referee.reading.files import discord, discourse, misago, xenforo
from referee.reading.files.columns import Chosen, has_message, plain
from referee.reading.files.rows import read_rows
from referee.reading.files.thread import Post, within_limit
from referee.reading.nesting import is_deeper

MAX_DEPTH = 100
_LISTS = ("posts", "messages", "results", "items", "data", "rows", "thread", "pms", "inbox")
_SPACE = re.compile(r"[\s,]*")
_TOO_DEEP = f"its JSON is nested deeper than the limit of {MAX_DEPTH}."


def read_values(text: str) -> list[Any]:
    """Each JSON value in the text, be there one, or one a line."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_constant=lambda _: None, strict=False)
    values, at = [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RefereeError(f"{place}: this is not valid JSON: {_cause(error, text)}.") from error
    except RecursionError:
        raise RefereeError(_TOO_DEEP) from None
    except ValueError as error:
        raise RefereeError("it holds a number that is too long to read.") from error
    if is_deeper(values, MAX_DEPTH):
        raise RefereeError(_TOO_DEEP)
    return values


def forum_posts(values: list[Any]) -> list[Post]:
    """The posts, if these are a forum's own answers."""
    found = [_forum_posts(value) for each in values for value in (each if isinstance(each, list) else [each])]
    if any(each is not None for each in found) and None in found:
        raise RefereeError("it mixes a forum's own JSON with other messages. Give them as two files.")
    return [post for posts in found for post in posts or ()]


def listed_posts(values: list[Any], chosen: Chosen) -> Iterator[Post]:
    rows = [(f"message {number}", row) for number, row in enumerate(within_limit(_rows(values, {})), 1)]
    if stray := next((place for place, row in rows if not isinstance(row, dict)), None):
        raise RefereeError(f'{stray}: expected an object with an "author" and a "text".')
    return read_rows(rows, chosen)


def listed_players(values: list[Any]) -> list[list[str]]:
    seats = next((v[key] for v in values if isinstance(v, dict) for key in v if plain(key) == "players"), None) or []
    if isinstance(seats, list):
        seats = [seat if isinstance(seat, list) else [seat] for seat in seats]
        if all(seat and all(type(name) in (str, int) for name in seat) for seat in seats):
            return [[" ".join(str(name).split()) for name in seat] for seat in seats]
    raise RefereeError('"players" must list names, or each seat\'s names: ["Ann", ["Ben", "Bea"]].')


def _cause(error: json.JSONDecodeError, text: str) -> str:
    rest = text[error.pos :].strip()
    if not rest:
        return "the file stops short"
    if rest.startswith(("//", "#")):
        return "it allows no comments"
    if rest.startswith(("'", "“", "”")):
        return 'it needs straight "double quotes"'
    if rest.startswith(("]", "}", ",")) and text[: error.pos + 1].rstrip("]} \t\n").endswith(","):
        return "there is a comma too many"
    return error.msg.removesuffix(" at").removesuffix(" starting").lower()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        for key, value in pairs:
            if value != values[key]:
                raise RefereeError(f'an object gives "{key[:60]}" twice, with different values.')
    return values


def _forum_posts(value: Any) -> list[Post] | None:
    if not isinstance(value, dict):
        return None
    if "post_stream" in value:
        return discourse.read_json(value)
    if {"topic_id", "post_number", "username", "cooked"} <= value.keys():
        return discourse.read_json({"post_stream": {"posts": [value]}})
    if {"guild", "channel", "messages"} <= value.keys():
        return discord.read_json(value)
    if "post_set" in value or _lists(value, "results", "poster_name", "posted_on"):
        return misago.read_json(value)
    if any(
        _lists(value, f"{kind}s", f"{kind}_id", f"{kind}_date", "username", "message") for kind in ("post", "message")
    ):
        return xenforo.read_json(value)
    return None


def _lists(value: dict[str, Any], key: str, *fields: str) -> bool:
    items = value.get(key)
    first = items[0] if isinstance(items, list) and items else None
    return isinstance(first, dict) and all(field in first for field in fields)


def _rows(value: Any, inherited: dict[str, Any]) -> Iterator[Any]:
    if isinstance(value, list):
        for each in value:
            yield from _rows(each, inherited)
    elif not isinstance(value, dict):
        yield value
    elif lists := [key for key in value if plain(key) in _LISTS and isinstance(value[key], list | dict)]:
        if has_message(tuple(value)):
            yield inherited | value
            return
        shared = inherited | {key: value[key] for key in value if plain(key) in ("channel", "markup", "private")}
        for key in [key for key in lists if isinstance(value[key], list)] or lists:
            yield from _rows(value[key], shared | ({"private": True} if plain(key) in ("pms", "inbox") else {}))
    elif [*map(plain, value)] != ["players"]:
        yield inherited | value
