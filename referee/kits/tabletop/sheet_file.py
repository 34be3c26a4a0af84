"""Reads a character from a TOML sheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.errors import nearest
from referee.kits.tabletop.arguments import spelling
from referee.kits.tabletop.sheet import MAX_ENTRIES, MAX_TEXT, Section, Sheet, Value
from referee.reading.commands import holds_command
from referee.reading.names import MAX_NAME
from referee.reading.tables import Table

_OWN_KEYS = ("name", "player")


class SheetFile(NamedTuple):
    name: str
    player: str  # empty if the file names none
    sheet: Sheet


def read_sheet(file: Table, sections: Sequence[Section]) -> SheetFile:
    """Each section is a table, or a list of names. A name that the rules know may also stand at the top."""
    homes = {name: section for section in reversed(sections) for name in section.spellings}
    by_key = {section.key: section for section in sections}
    file.allow(dict.fromkeys((*_OWN_KEYS, *by_key, *homes)))
    sheet: Sheet = {}
    for key, value in file.values.items():
        if key in _OWN_KEYS:
            continue
        whole = key in by_key and (key not in homes or isinstance(value, dict | list))
        section = by_key[key] if whole else homes[key]
        table = _table(file, key, section) if whole else file
        for name, entry in _entries(table, section, list(table.values) if whole else [key]):
            written = sheet.setdefault(section.key, {})
            if spelling(name) in map(spelling, written):
                raise table.mistake(name, "this is given twice.")
            written[name] = entry
    return SheetFile(file.get("name", str), file.get("player", str, ""), sheet)


def _table(file: Table, key: str, section: Section) -> Table:
    if isinstance(file.values[key], dict) or not (section.kind is bool or section.usual is not None):
        table = file.table(key)
    else:
        names = file.texts(key)
        table = file.nested(
            key, {name: section.kind is bool or names.count(name) * (section.usual or 0) for name in names}
        )
    if len(table.values) > MAX_ENTRIES:
        raise file.mistake(key, f"a section holds at most {MAX_ENTRIES} entries.")
    return table


def _entries(table: Table, section: Section, keys: Sequence[str]) -> Iterator[tuple[str, Value]]:
    proper = {spelling(name): each for name, each in section.spellings.items()}
    for key in keys:
        if spelling(key) not in proper and not section.takes_any:
            raise table.mistake(key, f"there is no such entry here. {nearest(key, section.names)}")
        if not 0 < len(key.strip()) <= MAX_NAME:
            raise table.mistake(key[:MAX_NAME], f"a name needs 1 to {MAX_NAME} characters.")
        if holds_command(f"{key} {table.values[key]}"):
            raise table.mistake(key, "a slash before a word could be taken for a command. Put a space after it.")
        if (value := _value(table, key, section)) is not False:
            yield proper.get(spelling(key), " ".join(key.split())), value


def _value(table: Table, key: str, section: Section) -> Value:
    value = table.values[key]
    if section.kind is bool:
        return table.checked(key, value, bool)
    if section.kind is str:
        if len(text := " ".join(table.checked(key, value, str).split())) > MAX_TEXT:
            raise table.mistake(key, f"this is over the limit of {MAX_TEXT} characters.")
        return text
    number: int = value if type(value) is int else table.checked(key, value, int)
    if not section.least <= number <= section.most:
        raise table.mistake(key, f"expected {section.least:,} to {section.most:,}, not {number:,}.")
    return number
