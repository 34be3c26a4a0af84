"""A row of a spreadsheet or an object in JSON, as a post."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import get_args

from referee.errors import RefereeError
from referee.reading.files.columns import BARE, VOTES, Chosen, Columns, Row, by_field, choose, field_of, plain
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD, Channel, Markup

_MARKUPS: dict[str, Markup] = {
    **dict.fromkeys(("html", "bodyhtml", "cooked"), "html"),
    **dict.fromkeys(BARE, "bare"),
    "bbcode": "bbcode",
    "markdown": "markdown",
}
_CHANNELS: dict[str, Channel] = {
    **dict.fromkeys(("thread", "post", "public", "topic"), THREAD),
    **dict.fromkeys(("inbox", "pm", "dm", "private", "privatemessage", "directmessage", "conversation"), INBOX),
}
_YES, _NO = ("true", "yes", "y", "1", "x"), ("false", "no", "n", "0", "")


def read_rows(rows: Sequence[tuple[str, Row]], chosen: Chosen) -> Iterator[Post]:
    """Each row comes with its place in the file, for errors."""
    alike: dict[tuple[str, ...], list[Row]] = defaultdict(list)  # objects in JSON need not all have the same keys
    for _, row in rows:
        alike[tuple(row)].append(row)
    columns: dict[tuple[str, ...], Columns] = {}
    for place, row in rows:
        try:
            if (headings := tuple(row)) not in columns:
                columns[headings] = choose(headings, alike[headings], chosen)
            yield _post(row, columns[headings], place)
        except RefereeError as error:
            raise RefereeError(f"{place}: {error}") from error


def _post(row: Row, columns: Columns, place: str) -> Post:
    names = columns.named
    cells = {field: _cell(row[name], name) for field, name in names.items()}
    if not cells["author"]:
        raise RefereeError("no author is given.")
    filled = ((text, kind) for name, kind in columns.texts.items() if (text := _cell(row[name], name)))
    text, kind = next(filled, ("", next(iter(columns.texts.values()))))
    if (
        text and kind in BARE and (target := cells.get("target", "")) not in text
    ):  # "kill" in one column, and "Ben" in the next
        text = f"{text} {target}"
    number = _id(cells.get("number", ""))
    return Post(
        author=cells["author"],
        text=_as_vote(text) if kind in VOTES else text,
        markup=_markup(cells.get("markup", "")) or _MARKUPS.get(kind),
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


def _cell(value: object, name: str) -> str:
    if isinstance(value, dict) and (inner := by_field(tuple(value)).get("author")):
        value = value[inner[0]]  # such as {"author": {"name": "Ann"}}
    if isinstance(value, list) and field_of(name) in ("to", "target"):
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
    if scientific := re.fullmatch(r"(\d(?:[.,]\d+|(?=E\+)))E\+?(\d\d?)", text, re.IGNORECASE):
        digits = re.sub("[.,]", "", scientific[1])
        if len(digits) != int(scientific[2]) + 1:
            raise RefereeError(f"the spreadsheet has rounded the id to {text}. Format that column as text.")
        text = digits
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
