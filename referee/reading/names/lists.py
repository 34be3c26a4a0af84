"""Names as a GM types or pastes them: one a line or with commas between, and perhaps numbered or bulleted."""

import re

_LIST_TAG = re.compile(r"\[/?(?:list(?:=\w{1,8})?|[ou]l|li|\*)\]", re.IGNORECASE)
_NUMBER = r"(?:[(\[#]?\d{1,3}(?:\.?[)\]]|[.:]| ?[-–—])|#\d{1,3})"
# With a space after it, a marker is no part of a name. A bullet never is.
_MARKER = re.compile(rf"(?:(?:{_NUMBER}|[-–—*+>])(?: |$)|[•◦▪●‣·] ?)")
# These could begin a name, such as "50 Cent", so they are markers only if the whole list has them.
_TIGHT_NUMBER = re.compile(r"(\d{1,3})[.) ]")
_TIGHT_BULLETS = ("-", "*")
_NEXT_ON_THE_LINE = re.compile(rf"[,;]? (?={_NUMBER} |• )")


def read_names(text: str, *, commas: bool = True) -> list[str]:
    """A forum name can hold a comma, so commas part names only where all are on one unmarked line."""
    lines = [tidy for line in _LIST_TAG.sub("\n", text).splitlines() if (tidy := " ".join(line.split()))]
    commas = commas and "\n" not in text
    if len(lines) == 1 and _MARKER.match(lines[0]):
        lines = _NEXT_ON_THE_LINE.split(lines[0])
    elif len(lines) == 1 and commas:
        lines = [name.strip() for name in lines[0].split(",")]
    if len(lines) > 1 and lines[0].endswith(":"):  # a heading
        lines = lines[1:]
    return [name for line in _without_tight_markers(lines) if (name := without_marker(line))]


def without_marker(line: str) -> str:
    """One name, without the number or the bullet that it had in a list, or the "@" of a mention."""
    line = " ".join(line.split())
    return without_at_sign(line[marker.end() :] if (marker := _MARKER.match(line)) else line)


def without_at_sign(name: str) -> str:
    """Only one is dropped, so a name that does begin with "@" can be typed with two."""
    return name.removeprefix("@").strip()


def _without_tight_markers(lines: list[str]) -> list[str]:
    if len(lines) < 2 or all(map(_MARKER.match, lines)):
        return lines
    found = [number for line in lines if (number := _TIGHT_NUMBER.match(line))]
    if [int(number[1]) for number in found] == list(range(1, len(lines) + 1)):
        return [line[number.end() :] for line, number in zip(lines, found, strict=True)]
    if any(all(line.startswith(bullet) and not line.endswith(bullet) for line in lines) for bullet in _TIGHT_BULLETS):
        return [line[1:] for line in lines]
    return lines
