"""The kinds of value in a system file. Each mistake names its key and says how to mend it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Final

from referee.errors import nearest
from referee.kits.tabletop.api import MAX_NAME, MOST, Table, spelling
from referee.kits.tabletop.props.making import is_a_name, text_in
from referee.rulesets.freeform import formulas
from referee.rulesets.freeform.description import Changes

MAX_PARTS: Final = 100  # sections, names in one, derived numbers, pools, conditions, boosts, rolls or bands
_SETTINGS = {  # an example for each kind of named table
    "sheet": 'names = ["might", "wits"]',
    "pools": "most = {}",
    "conditions": "bonus = -1",
    "boosts": "bonus = 1",
    "rolls": 'dice = "2d6"',
}


class Scope:
    """The named numbers that a formula may use."""

    def __init__(self, names: Iterable[tuple[str, str]] = ()) -> None:
        self._names = list(names)

    def plus(self, section: str, names: Iterable[str]) -> "Scope":
        return Scope([*self._names, *((section, name) for name in names)])

    def formula(self, table: Table, key: str, default: str = "", *, after_dice: bool = False) -> str:
        if not table.has(key):
            return default
        if type(value := table.values[key]) not in (int, str):
            raise table.mistake(
                key, f'expected a whole number, or a formula in quotes like "level + 2", not {value!r}.'
            )
        return self.checked(table, key, str(value), after_dice=after_dice)

    def checked(self, table: Table, key: str, text: str, *, after_dice: bool = False) -> str:
        for used in table.parsed(key, text, formulas.names_in):
            meant = [(section, name) for section, name in self._names if used in _keys(section, name)]
            if not meant:
                hint = nearest(used, (f"{s}.{name}" if "." in used else name for s, name in self._names))
                raise table.mistake(key, f'"{used}" is no number that this formula can use. {hint}')
            if len(meant) > 1:
                ways = " or ".join(f'"{section}.{name}"' for section, name in meant)
                raise table.mistake(key, f'"{used}" could be more than one number. Write {ways}.')
        if formulas.counts_dice(text) and not after_dice:
            raise table.mistake(key, "no dice have been rolled yet, so count() can stand only in a band.")
        return text

    def changes(self, table: Table, pools: Collection[str], *, after_dice: bool = False) -> Changes:
        listed = table.table("changes")
        return {
            one_of(listed, key, key, pools, "pool"): self.formula(listed, key, after_dice=after_dice)
            for key in list(listed.values)
        }


def _keys(section: str, name: str) -> tuple[str, str]:
    return formulas.key_for(name), formulas.key_for(name, section)


def named_tables(table: Table, key: str) -> Iterator[tuple[str, Table]]:
    group = table.table(key)
    for name, written in zip(new_names(table, key, list(group.values)), group.values, strict=True):
        if not isinstance(value := group.values[written], dict) and key in _SETTINGS:
            example = _SETTINGS[key].format(value if type(value) is int else 3)
            raise group.mistake(written, f"give its settings in braces, as in {written} = {{ {example} }}.")
        yield name, group.nested(written, group.values[written])


def new_names(table: Table, key: str, written: list[str]) -> tuple[str, ...]:
    """In lower case, with spaces between their words."""
    if len(written) > MAX_PARTS:
        raise table.mistake(key, f"there can be at most {MAX_PARTS} of these.")
    names = [" ".join(each.lower().replace("_", " ").split()) for each in written]
    for place, name in enumerate(names):
        if not is_a_name(name):
            cure = f'Start with a letter, use up to {MAX_NAME} letters, digits and spaces, and leave out "for".'
            raise table.mistake(key, f'"{name[:MAX_NAME]}" cannot be a name. {cure}')
        if spelling(name) in map(spelling, names[:place]):
            raise table.mistake(key, f'"{name}" is there twice. Take one out.')
    return tuple(names)


def one_of(table: Table, key: str, value: str, options: Collection[str], what: str) -> str:
    if found := next((each for each in options if spelling(each) == spelling(value)), None):
        return found
    raise table.mistake(key, f'this system has no {what} "{value}". {nearest(value, options)}')


def some_of(table: Table, key: str, options: Collection[str], what: str) -> tuple[str, ...]:
    return tuple(one_of(table, key, each, options, what) for each in table.texts(key, []))


def number(table: Table, key: str, value: object, least: int = -MOST, most: int = MOST) -> int:
    whole: int = value if type(value) is int else table.checked(key, value, int)
    if not least <= whole <= most:
        raise table.mistake(key, f"expected {least:,} to {most:,}, not {whole:,}.")
    return whole


def maybe_number(table: Table, key: str, least: int = -MOST, most: int = MOST) -> int | None:
    return number(table, key, table.values[key], least, most) if table.has(key) else None


def text(table: Table, key: str, default: str | None = "") -> str:
    return text_in(table, key, table.get(key, str, default))
