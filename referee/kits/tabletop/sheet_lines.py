"""Reads a sheet that is written with a field a line, and puts it on the one line that `/create` takes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final, NamedTuple

from referee.kits.tabletop.arguments import Arguments, spelling
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.sheet import COUNTERS, INVENTORY, MAX_TEXT, NOTES, Section
from referee.kits.tabletop.system import System
from referee.reading.commands import holds_command
from referee.reading.exact_values import exact
from referee.reading.names import MAX_NAME

VERBS: Final = ("create", "npc")

_HEAD = re.compile(rf"""/(?<![\w"“”'‘’`/\\=]/)(?:{"|".join(VERBS)})(?![a-z/_\]-]):?""", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*•·–>]+|\d{1,2}[.)](?= )) *")
_LABEL = r"[^\W\d][\w'’-]*(?: \w[\w'’-]*){0,3}"
_FIELD = re.compile(rf"({_LABEL}) ?(?:[:=]| [-–—] (?=.)) ?(.*)")
_NEXT_FIELD = re.compile(rf" ?[,;|] ?(?={_LABEL} ?[:=])")
_NUMBER = r"([+-]?\d+)%?(?: ?/ ?(\d+))?(?: ?\([+\u2212-]?\d+\))?"  # "15 (+2)" is 15, and "8/10" is 8 of at most 10
_PAIR = re.compile(rf"({_LABEL}?) ?(?:[:=]|[-–—] )? ?(?<![\w-]){_NUMBER}(?![\w-])[ ,;|/.]*")
_COUNT = re.compile(r"(.*?)(?: [x×] ?(\d+)| \([x×]?(\d+)\)| (\d+)%)")
_IN_BRACKETS = re.compile(r"([^():=]+?) ?\((\d*d\d[^()]*)\)")  # "Pistol (2d6, guns, 4 AP)"
_COMMA = re.compile(r"[,;] (?![^(]*\))")
_DICE_OR_SIGN = re.compile(r"[\d(]d\d|[=:]")
_ASIDES = ("ooc", "ic", "edit", "ps", "gm")
_PERSONAL = ("age", "height", "weight")  # a number after one of these is a note
_BLANK = ("", "none", "n a", "-", "–", "—")
_LABELS: Final = dict.fromkeys(("gear", "equipment", "items", "possessions"), INVENTORY.key)
_SHORT = 3  # words, in a line that is a name and no sentence
_MOST_LINES = 300  # that are looked at in one passage, which bounds the time that a post can take
_LONGEST = 2_000  # characters, in a line that could be a field


def has_a_sheet(text: str) -> bool:
    return "\n" in text and bool(_HEAD.search(text))


def labels(system: System, board: Board) -> set[str]:
    words = _Words(system, board)
    return {"name", *words.entries, *words.headings}


class Unfolded(NamedTuple):
    text: str
    left_out: list[str]  # lines among a sheet's fields that may have been meant as entries


def unfolded(text: str, system: System, board: Board) -> Unfolded:
    """Each sheet runs to the next command. Lines of story among its fields stay in the text, below it."""
    words, parts = _Words(system, board), list[_Sheet | str]()
    looked_at = 0
    for line in text.splitlines():
        if looked_at >= _MOST_LINES:
            parts.append(line)
        elif parts and isinstance(parts[-1], _Sheet) and not holds_command(line):
            parts[-1].read(" ".join(line.split()))
            looked_at += bool(line.strip())
        else:
            parts.append((_HEAD.search(line) and _Sheet.at_end_of(line, words)) or line)
    left_out = [line for each in parts if isinstance(each, _Sheet) for line in each.left_out]
    return Unfolded("\n".join(map(str, parts)), left_out)


class _Words:
    """The labels that a system knows."""

    def __init__(self, system: System, board: Board) -> None:
        sections = system.sections(board)
        by_key = {each.key: each for each in sections}
        self.is_shorthand = partial(system.is_shorthand, board)
        self.notes = by_key.get(NOTES.key)
        self.entries = {spelling(name): each for each in reversed(sections) for name in each.spellings}
        self.starts = {spelling(word): each for each in sections for word in (f"{each.word}s", each.word, each.key)}
        usual, own = (
            {word: by_key[key] for word, key in each.items() if key in by_key}
            for each in (_LABELS, system.sheet_labels)
        )
        self.headings = usual | self.starts | own

    def knows(self, label: str) -> bool:
        return spelling(label) in self.entries or spelling(label) in self.headings or bool(self.section_in(label))

    def section_in(self, label: str) -> tuple[Section, str] | None:
        """The skill, and its name, in "skill guns"."""
        words = Arguments.of(label)
        section = words.take(self.starts, by_first_word=False)
        return (section, str(words)) if section and words else None

    def starts_an_entry(self, line: str) -> bool:
        return bool(Arguments.of(line).take({**self.entries, **self.headings}, by_first_word=False))

    def could_be_an_entry(self, line: str) -> bool:
        """With no colon to go by. "Will 3" is one, and "Will she do" is not."""
        section = Arguments.of(line).take(self.starts | self.entries, by_first_word=False)
        is_a_sentence = line.endswith((".", "?", "!", "…")) or bool(
            section and section.kind is int and section.usual is None
        )
        if not self.starts_an_entry(line):
            return _is_short(line) and self.is_shorthand(line)
        return any(map(str.isdigit, line)) or not is_a_sentence


class _Sheet:
    def __init__(self, line: str, command: str, name: str, first: str, words: _Words) -> None:
        self._command, self._name, self._words = command, name, words
        self._entries = [first.strip(" ,;.")] * bool(first.strip(" ,;."))
        self._as_written = line
        self._is_longer = False
        self._runs_on = line.rstrip().endswith((",", ";", ":"))  # the line above ends in a comma
        self._heading: Section | None = None
        self._is_under_way = False  # the heading has had its first line
        self._unread: list[str] = []
        self._story: list[str] = []

    @classmethod
    def at_end_of(cls, line: str, words: _Words) -> "_Sheet | None":
        """None if something follows the command, or if its name runs on into its entries."""
        head = [*_HEAD.finditer(line)][-1]
        before, rest = line[: head.start()], line[head.end() :].strip()
        name, colon, first = rest.partition(":")
        is_aside = any(before.count(opener) > before.count(closer) for opener, closer in ("()", "[]"))
        if holds_command(rest) or is_aside or (not colon and re.search(r"[,=]|\S \S+ .*\d", name)):
            return None
        return cls(line, line[: head.end()].rstrip(":"), name.rstrip("."), first.strip(), words)

    def __str__(self) -> str:
        joined = f"{self._command} {self._name}: {', '.join(self._entries)}"
        return "\n".join([joined if self._is_longer else self._as_written, *self._story])

    @property
    def left_out(self) -> list[str]:
        """Below a sheet that is all on its command's line, a few words are only talk."""
        return self._unread if self._is_longer or not self._entries else []

    def read(self, line: str) -> None:
        if not line:
            self._runs_on, self._heading = False, None if self._is_under_way else self._heading
            return
        bullet = _BULLET.match(line)
        text = line[bullet.end() if bullet else 0 :].rstrip(" ,;")
        found = self._entries_in(text, is_listed=bool(bullet)) if len(text) <= _LONGEST else None
        if found is not None:
            self._entries += found
            self._is_longer |= bool(found)
        elif _is_short(text) and not self._story:
            self._unread.append(text[:MAX_NAME])
        elif any(map(str.isalnum, text)):  # a rule across the page is no story
            self._story.append(line)
            self._heading = None
        self._runs_on = found is not None and line.endswith((",", ";"))

    def _entries_in(self, line: str, *, is_listed: bool) -> list[str] | None:
        """None if the line is no part of the sheet."""
        if self._is_heading(line):
            return []
        if pairs := self._pairs(line):
            return pairs
        if (first := _FIELD.fullmatch(line)) and not self._is_talk(*first.groups()):
            return [entry for label, value in self._fields(line) for entry in self._field(label, value)]
        if self._heading and (is_listed or not line.endswith((".", "!", "?"))) and not first:
            self._is_under_way = True
            return _items(self._heading, line, is_one=is_listed)
        is_entry = self._words.could_be_an_entry(line)
        if self._runs_on or (not self._story and not first and (is_entry or (is_listed and _is_short(line)))):
            return [line]
        return None

    def _is_heading(self, line: str) -> bool:
        label = spelling(line)
        is_one = label in self._words.headings and label not in self._words.entries and _is_short(line.rstrip(":"))
        if is_one or (line.endswith(":") and _is_short(line[:-1]) and not self._story):
            self._heading, self._is_under_way = self._words.headings.get(label), False
            return True
        return False

    def _is_talk(self, label: str, value: str) -> bool:
        """A label that the rules do not know makes a note, if it stands among the fields."""
        if self._words.knows(label) or re.fullmatch(_NUMBER, value) or self._runs_on:
            return False
        is_speech = value.startswith(('"', "“")) and spelling(label) in spelling(self._name).split()
        return bool(self._story) or is_speech or spelling(label) in _ASIDES or len(value) > MAX_TEXT

    def _pairs(self, line: str) -> list[str]:
        """Those of a line that has only names and numbers, such as "STR 8 | DEX 15 (+2)"."""
        pairs, place = [], 0
        while pair := _PAIR.match(line, place):
            pairs.append(pair)
            place = pair.end()
        is_sure = ":" in line or all(spelling(pair[1]) in self._words.entries for pair in pairs)
        if place < len(line) or (not is_sure and (self._story or line.endswith("."))):
            return []
        if any(self._words.section_in(pair[1]) and spelling(pair[1]) not in self._words.entries for pair in pairs):
            return [] if len(pairs) > 1 or ":" in line else [line]  # such as "weapon Pipe 40"
        if any(spelling(pair[1]) in ("name", *self._words.headings.keys() - self._words.entries) for pair in pairs):
            return []
        return [entry for pair in pairs for entry in self._number(*pair.groups())]

    def _number(self, label: str, number: str, most: str | None) -> list[str]:
        if section := self._heading_of(label):
            return [f"{section.word} {label} = {number}", *[f"{section.word} max {label} = {most}"] * bool(most)]
        if spelling(label) in _PERSONAL and self._words.notes and not self._words.knows(label):
            return [_entry(self._words.notes, label, number)]
        if most and spelling(label) not in self._words.entries:
            label = f"{COUNTERS.word} {label}"
            return [f"{label} {number}", f"{label.replace(' ', ' max ', 1)} {most}"]
        return [f"{label} {number}", *[f"max {label} {most}"] * bool(most)]

    def _heading_of(self, label: str) -> Section | None:
        """The heading above, unless the label is some other section's."""
        if self._heading is None:
            return None
        is_its_own = spelling(label) in map(spelling, self._heading.spellings)
        self._is_under_way = True
        if not (is_its_own or (self._heading.takes_any and not self._words.knows(label))):
            self._heading = None
        return self._heading

    def _fields(self, line: str) -> Iterator[tuple[str, str]]:
        """A line may have several, but a colon in someone's own words starts none."""
        first, *others = _NEXT_FIELD.split(line)
        pieces = [first]
        for piece in others:
            if (field := _FIELD.fullmatch(piece)) and self._words.knows(field[1]):
                pieces.append(piece)
            else:
                pieces[-1] += f", {piece}"
        yield from ((field[1], field[2].strip()) for piece in pieces if (field := _FIELD.fullmatch(piece)))

    def _field(self, label: str, value: str) -> list[str]:
        key, words = spelling(label), self._words
        if key in ("name", "character", "character name") and not self._name.partition("for ")[0]:
            self._name, self._is_longer = f"{exact(value)} {self._name}".strip(), True
            return []
        if spelling(value) in _BLANK or value in _BLANK or (key, spelling(value)) == ("name", spelling(self._name)):
            return []
        if section := self._heading_of(label):
            return [_entry(section, label, value)]
        if section := words.entries.get(key):
            return (
                [f"{label} = {exact(value)}"]
                if section.kind is str
                else self._pairs(f"{label}: {value}") or [f"{label} = {value}"]
            )
        if section := words.headings.get(key):
            is_a_note = section == words.notes and not _FIELD.fullmatch(value)
            return [_entry(section, label, value)] if is_a_note else _items(section, value, is_one=key == "item")
        if found := words.section_in(label):
            return [_entry(*found, value)]
        if words.starts_an_entry(value) and (pairs := self._pairs(value)):  # after a word such as "Scores"
            return pairs
        return [_entry(words.notes, label, value) if words.notes else f"{label} {value}"]


def _items(section: Section, text: str, *, is_one: bool) -> list[str]:
    """The entries in a list that is all of one section. With `is_one`, a comma is part of an item's name."""
    if section.kind is str:
        return [_text_item(section, each) for each in _text_pieces(text)]
    if section.kind is int and section.usual is None and not _PAIR.sub("", text):
        return [f"{section.word} {pair[1]} = {pair[2]}" for pair in _PAIR.finditer(text)]
    pieces = [text] if is_one and section.key == INVENTORY.key else _COMMA.split(text)
    return [_counted_item(section, each.strip(" .")) for each in pieces]


def _text_pieces(text: str) -> list[str]:
    """In "Bow 1d8, ranged, Hooves 1d6", the word after the first comma is more of the bow."""
    pieces: list[str] = []
    for piece in _COMMA.split(text):
        if pieces and _DICE_OR_SIGN.search(pieces[-1]) and not _DICE_OR_SIGN.search(piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces


def _text_item(section: Section, text: str) -> str:
    field = _FIELD.fullmatch(text) or (section.value_starts and _IN_BRACKETS.fullmatch(text))
    return _entry(section, field[1], field[2]) if field else f"{section.word} {text.replace(',', '')}"


def _counted_item(section: Section, text: str) -> str:
    count = _COUNT.fullmatch(text) if section.kind is int else None
    name, number = (count[1], "".join(count.groups("")[1:])) if count else (text, "")
    return _entry(section, name, number) if number or "," in name else f"{section.word} {name}"


def _entry(section: Section, name: str, value: str) -> str:
    return f"{section.key} {exact(name)} = {exact(value) if section.kind is str else value}".rstrip()


def _is_short(text: str) -> bool:
    return (
        0 < len(text.split()) <= _SHORT
        and text[0].isalpha()
        and not text.endswith((".", "!", "?", "…", '"', "”"))
        and ":" not in text
    )
