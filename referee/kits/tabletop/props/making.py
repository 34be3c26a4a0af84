"""Makes random tables and decks, from a game file or from the lists that a GM posts."""

from collections.abc import Iterator, Sequence
from typing import Final

from referee.dice.notation import parse
from referee.kits.tabletop.arguments import spelling
from referee.kits.tabletop.props.state import MAX_PROPS, MAX_ROWS, Deck, RandomTable, Row
from referee.kits.tabletop.ranges import Range, read_range, require_unbroken
from referee.kits.tabletop.sheet import MAX_TEXT
from referee.reading.commands import holds_command
from referee.reading.names import MAX_NAME
from referee.reading.tables import Table

_RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
_PACK = tuple(f"{rank} of {suit}" for suit in ("Clubs", "Diamonds", "Hearts", "Spades") for rank in _RANKS)
PACKS: Final = {"standard": _PACK, "standard with jokers": (*_PACK, "Red Joker", "Black Joker")}


def even_table(texts: Sequence[str], *, is_open: bool) -> RandomTable:
    rows = tuple(Row(Range(face, face), text) for face, text in enumerate(texts, 1))
    return RandomTable(f"1d{len(rows)}", rows, is_open)


def deck_of(cards: Sequence[str], *, is_open: bool) -> Deck:
    """The name of a pack stands for all its cards."""
    return Deck(tuple(card for each in cards for card in PACKS.get(each.lower(), (each,))), is_open)


def is_a_name(name: str) -> bool:
    """Whether a command could take it as one."""
    has_marks = any(not (each.isalnum() or each in " '’-_") for each in name)
    has_keywords = {"for", "because"} & set(name.lower().split())
    return 0 < len(name) <= MAX_NAME and name[0].isalpha() and not has_marks and not has_keywords


def text_in(table: Table, key: str, value: object) -> str:
    """A GM's own words, which referee will post."""
    text = " ".join(table.checked(key, value, str).split())
    if len(text) > MAX_TEXT:
        raise table.mistake(key, f"this is over the limit of {MAX_TEXT} characters. Shorten it.")
    if holds_command(text):
        raise table.mistake(key, "a slash before a word could be taken for a command. Put a space after it.")
    return text


def read_tables(file: Table) -> dict[str, RandomTable]:
    return {name: _table(table) for name, table in _named(file, "tables", "rows")}


def read_decks(file: Table) -> dict[str, Deck]:
    return {name: _deck(table) for name, table in _named(file, "decks", "cards")}


def _named(file: Table, key: str, contents: str) -> Iterator[tuple[str, Table]]:
    """A list alone stands for a table that has only its `contents`."""
    group, seen = file.table(key), set()
    if len(group.values) > MAX_PROPS:
        raise file.mistake(key, f"a campaign has at most {MAX_PROPS} of these.")
    for name, value in group.values.items():
        if not is_a_name(name):
            raise group.mistake(name, f'a name has up to {MAX_NAME} letters, digits and spaces, and no word "for".')
        if spelling(name) in seen:
            raise group.mistake(name, "this name is used twice. Give it another.")
        seen.add(spelling(name))
        yield name, group.nested(name, value if isinstance(value, dict) else {contents: value})


def _table(table: Table) -> RandomTable:
    table.allow(("dice", "rows", "open"))
    is_open = table.get("open", bool, False)
    if not isinstance(table.values.get("rows"), dict):
        if table.has("dice"):
            raise table.mistake("rows", 'with dice of its own, give each row its totals, as in { "2-6" = "rain" }.')
        return even_table(_listed(table, "rows", table.texts("rows")), is_open=is_open)
    rows, ranges = table.table("rows"), {}
    _require_size(table, "rows", len(rows.values))
    for key in rows.values:
        if (totals := read_range(key)) is None:
            raise rows.mistake(key, 'expected the totals of this row, such as "7", "2-6" or "10+".')
        ranges[key] = totals
    require_unbroken(rows, ranges)
    dice = str(table.parsed("dice", table.get("dice", str), parse))
    return RandomTable(dice, tuple(Row(ranges[key], text_in(rows, key, rows.values[key])) for key in ranges), is_open)


def _deck(table: Table) -> Deck:
    table.allow(("cards", "open"))
    deck = deck_of(_listed(table, "cards", table.texts("cards")), is_open=table.get("open", bool, False))
    _require_size(table, "cards", len(deck.cards))
    return deck


def _listed(table: Table, key: str, texts: Sequence[str]) -> list[str]:
    _require_size(table, key, len(texts))
    if not all(map(str.strip, texts)):
        raise table.mistake(key, "one of these is empty. Write something in it, or take it out.")
    return [text_in(table, key, each) for each in texts]


def _require_size(table: Table, key: str, size: int) -> None:
    if not 0 < size <= MAX_ROWS:
        raise table.mistake(key, f"give from 1 to {MAX_ROWS} of these, not {size}.")
