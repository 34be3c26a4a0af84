"""The house rules: each rule that a GM may switch off, and each number that the rulebook leaves open."""

import re
from typing import Final, Literal

import msgspec
from msgspec.structs import asdict

from referee.dice.notation import parse
from referee.kits.tabletop.api import Board, Refusal, Table
from referee.kits.tabletop.sheet import MAX_TEXT

MISSING_ROWS: Final = range(31, 96)  # of the mishap table


class Row(msgspec.Struct, frozen=True):
    first: int
    last: int
    text: str


class _Plain(msgspec.Struct, frozen=True):
    attributes: Literal["either", "rolled", "spread"] = "either"
    attribute_dice: str = "1d6+1d4"
    arrange_rolls: bool = False
    attribute_start: int = 5
    attribute_points: int = 6
    earth_points: int = 2
    lowest_attribute: int = 1
    highest_attribute: int = 10
    earth_willpower: int = 7
    lucky_band: bool = True
    fumble_band: bool = True
    confirmation: bool = True
    degrees: bool = True
    luck_limit: int = 30  # per cent
    mishaps: bool = True
    armour: Literal["gm", "subtract", "percent"] = "gm"
    action_points: bool = True
    ap_refill: bool = True
    round_seconds: int = 6
    movement_modifiers: bool = True
    long_tasks: bool = True
    interruptions: bool = True
    mana: bool = True
    empty_pool_penalty: bool = True
    echoes: bool = True
    friendship: bool = True
    helplessness: bool = True
    injuries: bool = True
    pipbuck: bool = True
    hints: bool = True


class HouseRules(_Plain, frozen=True):
    mishap_rows: tuple[Row, ...] = ()


def house(board: Board) -> HouseRules:
    rules: HouseRules = board.setup.house_rules
    return rules


def require(board: Board, switch: str) -> None:
    if not getattr(house(board), switch):
        raise Refusal("switched-off", rule=switch)


def read(table: Table) -> HouseRules:
    table.allow(HouseRules.__struct_fields__)
    rules = HouseRules(**asdict(table.fill(_Plain)), mishap_rows=_rows(table.table("mishap_rows")))
    table.parsed("attribute_dice", rules.attribute_dice, parse)
    ranges = {
        "highest_attribute": (1, 100),
        "lowest_attribute": (1, rules.highest_attribute),
        "attribute_start": (rules.lowest_attribute, rules.highest_attribute),
        "earth_willpower": (0, 100),
        "luck_limit": (0, 100),
        "round_seconds": (1, 3600),
    }
    for key, (least, most) in ranges.items():
        if not least <= getattr(rules, key) <= most:
            raise table.mistake(key, f"expected {least} to {most}, not {getattr(rules, key)}.")
    return rules


def _rows(table: Table) -> tuple[Row, ...]:
    rows: list[Row] = []
    for key, value in table.values.items():
        faces = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?", key)
        first, last = (int(faces[1]), int(faces[2] or faces[1])) if faces else (0, 0)
        if first not in MISSING_ROWS or last not in MISSING_ROWS or first > last:
            raise table.mistake(key, 'expected faces from 31 to 95, like "31-40". The rulebook has the other rows.')
        if any(first <= row.last and row.first <= last for row in rows):
            raise table.mistake(key, "another row has some of these faces.")
        text = " ".join(table.checked(key, value, str).split())
        if not 0 < len(text) <= MAX_TEXT:
            raise table.mistake(key, f"a row needs 1 to {MAX_TEXT} characters.")
        rows.append(Row(first, last, text))
    return tuple(rows)
