"""A row of a spreadsheet or an object in JSON, under the names that people give its fields."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_args

from referee.errors import RefereeError
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD, Channel, Markup

# Where a row has two names for a field, the earlier one here is taken.
_NAMES = {
    "author": "author username sender from poster postedby authorname player voter user name who by",
    "text": "html bodyhtml cooked bbcode markdown text body message content posttext messagetext raw comment "
    "vote order action post",
    "id": "id postid messageid pmid",
    "number": "number postnumber postno postnum no num nr",
    "time": "time timestamp datetime createdat created postedat postedon posted sentat sent when at posttime",
    "date": "date day postdate",
    "url": "url link permalink",
    "channel": "channel",
    "kind": "type kind where visibility",
    "to": "to recipient recipients",
    "private": "private isprivate pm ispm",
    "markup": "markup",
    "deleted": "deleted isdeleted",
}
_FIELDS = {name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
_MARKUPS: dict[str, Markup] = {
    **dict.fromkeys(("html", "bodyhtml", "cooked"), "html"),
    **dict.fromkeys(("vote", "order", "action"), "bare"),
    "bbcode": "bbcode",
    "markdown": "markdown",
}
_CHANNELS: dict[str, Channel] = {
    **dict.fromkeys(("thread", "post", "public", "topic"), THREAD),
    **dict.fromkeys(("inbox", "pm", "dm", "private", "privatemessage", "directmessage", "conversation"), INBOX),
}
_YES, _NO = ("true", "yes", "y", "1", "x"), ("false", "no", "n", "0", "")


@lru_cache(maxsize=64)  # the rows of a file share their names
def columns(names: tuple[str, ...]) -> dict[str, str]:
    """The name that each field goes by."""
    known = sorted((_FIELDS[plain(name)], name) for name in names if plain(name) in _FIELDS)
    chosen = {field: name for (field, _), name in reversed(known)}
    for name in names:
        # "Post" heads the numbers when something else heads the text.
        if plain(name) == "post" and chosen["text"] != name:
            chosen.setdefault("number", name)
    return chosen


def has_message(names: tuple[str, ...]) -> bool:
    return {"author", "text"} <= columns(names).keys()


@lru_cache(maxsize=256)
def plain(name: str) -> str:
    """A name without its case, its punctuation or a note in brackets."""
    name = re.sub(r"\([^()]*\)", "", name[:80]).replace("#", "number")
    return "".join(filter(str.isalnum, name)).casefold()


def read_row(row: Mapping[str, Any], place: str) -> Post:
    try:
        return _post(row, place)
    except RefereeError as error:
        raise RefereeError(f"{place}: {error}") from error


def _post(row: Mapping[str, Any], place: str) -> Post:
    names = columns(tuple(row))
    for field in ("author", "text"):
        if field not in names:
            raise RefereeError(f'nothing is named "{field}". It has: {", ".join(row)[:200] or "nothing"}.')
    cells = {field: _cell(row[name], name) for field, name in names.items()}
    if not cells["author"]:
        raise RefereeError("no author is given.")
    text_name = names["text"] if cells["text"] else _other_text(row) or names["text"]
    text = _cell(row[text_name], text_name)
    number = _id(cells.get("number", ""))
    return Post(
        author=cells["author"],
        text=_as_vote(text) if plain(text_name) == "vote" else text,
        markup=_markup(cells.get("markup", "")) or _MARKUPS.get(plain(text_name)),
        channel=_channel(cells),
        id=_id(cells.get("id", "")) or number,
        number=int(number) if number and re.fullmatch(r"\d{1,18}", number) else None,
        time=_time(cells, names),
        url=cells.get("url") or None,
        deleted=_yes(cells, "deleted"),
        place=place,
    )


def _as_vote(cell: str) -> str:
    """Under "Vote", a name alone is a vote for that player."""
    return f"Vote: {cell}" if cell and not re.match(r"(?i)(\W|b\]|v\])*((un)?vote|lynch)\b|\[u?v\]", cell) else cell


def _other_text(row: Mapping[str, Any]) -> str | None:
    """An export can have a column for each markup, and fill one."""
    filled = (name for name in row if row[name] and plain(name) != "post")
    return columns(tuple(filled)).get("text")


def _cell(value: object, name: str) -> str:
    if isinstance(value, dict) and (inner := columns(tuple(value)).get("author")):
        value = value[inner]  # such as {"author": {"name": "Ann"}}
    if isinstance(value, list) and _FIELDS[plain(name)][0] == "to":
        value = ", ".join(map(str, value))
    if isinstance(value, dict | list):
        raise RefereeError(f'"{name}" must be text or a number.')
    text = "" if value is None else str(value).strip()
    if text in ("#NAME?", "#VALUE!", "#REF!", "#ERROR!"):
        raise RefereeError(
            f'"{name}" holds the spreadsheet\'s error {text}. Format the cell as text, and enter it again.'
        )
    return text


def _id(text: str) -> str | None:
    text = text.lstrip("#' ")
    if scientific := re.fullmatch(r"(\d)[.,](\d+)E\+?(\d\d?)", text, re.IGNORECASE):
        if len(scientific[2]) != int(scientific[3]):
            raise RefereeError(f"the spreadsheet has rounded the id to {text}. Format that column as text.")
        text = scientific[1] + scientific[2]
    if len(text) > 100:
        raise RefereeError("its id is longer than 100 characters.")
    # A spreadsheet can show 1204 as 1,204 or 1204.0.
    whole = re.fullmatch(r"(\d{1,3}(?:[,.'\s]\d{3})+|\d{1,18})(?:[.,]00?)?", text)
    if whole:
        return str(int(re.sub(r"\D", "", whole[1])))
    return None if text.casefold() in ("", "-", "n/a", "na", "null", "none", "nan") else text


def _time(cells: dict[str, str], names: dict[str, str]) -> str | None:
    time, day = cells.get("time", ""), cells.get("date", "")
    if plain(names.get("date", "")) == "day" and not re.search(r"\d\D+\d", day):
        day = ""  # the day of the game
    if day and time and not re.match(r"\d\d?(:\d\d|\s*[apAP])", time):
        day = ""  # the time has its own date
    written = f"{day} {time}".strip()
    heading = re.search(r"\((UTC|GMT)\)", f"{names.get('time')} {names.get('date')}", re.IGNORECASE)
    return f"{written} UTC" if heading and re.search(r"(?i)(?<![+-]\d\d):\d\d( ?[ap]m)?$", written) else written or None


def _channel(cells: dict[str, str]) -> Channel | None:
    """Any sign that a message is private outweighs every sign that it is not."""
    written = cells.get("channel", "")
    if written and plain(written) not in _CHANNELS:
        raise RefereeError(f'"{written[:60]}" is not a channel. Write "thread" or "pm".')
    said = {_CHANNELS.get(plain(cells[field])) for field in ("channel", "kind", "to") if cells.get(field)}
    addressed = cells.get("to") and plain(cells["to"]) not in ("thread", "all", "everyone", "public")
    if INBOX in said or addressed or _yes(cells, "private"):
        return INBOX
    return THREAD if THREAD in said or cells.get("private") else None


def _markup(written: str) -> Markup | None:
    known: dict[str, Markup] = {markup: markup for markup in get_args(Markup)}
    if written and written.casefold() not in known:
        raise RefereeError(f'"{written[:60]}" is not a markup. Choose from: {", ".join(known)}.')
    return known.get(written.casefold())


def _yes(cells: dict[str, str], field: str) -> bool:
    written = cells.get(field, "").casefold()
    if written not in _YES + _NO:
        raise RefereeError(f'"{field}" must be yes or no, not "{written[:60]}".')
    return written in _YES
