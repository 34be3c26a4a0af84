"""Reads the entries of a sheet as people type them: "str 15", "item rope 2", "note Motto = Onward"."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from referee.kits.tabletop.arguments import Arguments, spelling
from referee.kits.tabletop.refusal import Faults, Hint, Refusal
from referee.kits.tabletop.sheet import COUNTERS, MAX_ENTRIES, Section, Sheet, Value
from referee.reading.names import MAX_NAME

_NOTHING = ("none", "no", "off", "false")


class TypedEntry(NamedTuple):
    section: Section
    name: str
    value: Value | None  # None rubs it out


def read_entry(words: Arguments, sections: Sequence[Section], sheet: Sheet) -> TypedEntry:
    """A name that the rules know, or that is on the sheet already, needs no word before it."""
    written = words.after("=")
    if written is not None and (entry := _exact_entry(words, written, sections, sheet)):
        return entry
    section, name = _known_name(words, sections, sheet) or _under_word(words, sections, sheet)
    if name:
        words.skip(":")
    elif written is None:
        written = words.after(":")
    if written is None and section.value_starts and not name:
        written = words.starting_at(section.value_starts)
    if written is None and section.kind is int and not name:
        with _naming(str(words).rpartition(" ")[0]):
            number = words.last_number(section.least, section.most)
        written = Arguments.of("" if number is None else str(number))
    if not name or (written is not None and words):
        name = name_in(section, f"{name} {words.rest()}".strip(), sheet.get(section.key, {}))
        if section.kind is int and section.usual is None and any(word.lstrip("+-").isdigit() for word in name.split()):
            raise Refusal("missing-comma", entry=name)
    return TypedEntry(section, name, _value(section, name, words if written is None else written))


def read_sheet(parts: Iterable[Arguments], sections: Sequence[Section], faults: Faults | None = None) -> Sheet:
    """With `faults`, an entry that cannot be read is noted there and left out."""
    sheet: Sheet = {}
    for part in parts:
        with faults.noted() if faults else nullcontext():
            _write(sheet, read_entry(part, sections, sheet))
    return sheet


def _write(sheet: Sheet, entry: TypedEntry) -> None:
    written = sheet.setdefault(entry.section.key, {})
    if entry.name in written:
        raise Refusal("given-twice", entry=entry.name)
    if len(written) >= MAX_ENTRIES:
        raise Refusal("section-full", most=MAX_ENTRIES)
    if entry.value is not None:
        written[entry.name] = entry.value


def name_in(section: Section, written: str, present: Iterable[str] = ()) -> str:
    """The name as the rules spell it, or else as the sheet does, or else as it was written."""
    names = {**{name: name for name in present}, **section.spellings}
    if found := {spelling(name): proper for name, proper in names.items()}.get(spelling(written)):
        return found
    if not written:
        raise Refusal("missing", what="entry")
    if not section.takes_any:
        raise Refusal("unknown", what="entry", written=written, hint=Hint(written, section.names))
    if len(written) > MAX_NAME:
        raise Refusal("text-too-long", most=MAX_NAME)
    return written


def _exact_entry(words: Arguments, written: Arguments, sections: Sequence[Section], sheet: Sheet) -> TypedEntry | None:
    """As a form writes one: its section, then a name and a value that are taken just as they stand."""
    start = words.copy()
    name = start.last_exact()
    section = start.take({word: each for each in sections for word in (each.word, each.key)}, by_first_word=False)
    if name is None or section is None or start:
        return None
    name = name_in(section, name, sheet.get(section.key, {}))
    text = written.copy().last_exact() if section.kind is str else None
    return TypedEntry(section, name, text or _value(section, name, written))


def _known_name(words: Arguments, sections: Sequence[Section], sheet: Sheet) -> tuple[Section, str] | None:
    """Unless a section's word comes first, and is not itself the start of such a name."""
    trial = words.copy()
    present = {name: (each, name) for each in reversed(sections) for name in sheet.get(each.key, {})}
    present |= {f"max {name}": (each, f"max {name}") for each, name in present.values() if each.key == COUNTERS.key}
    fixed = {name: (each, proper) for each in reversed(sections) for name, proper in each.spellings.items()}
    options = present | fixed
    if (found := trial.take(options, by_first_word=False)) is None:
        return None
    trial.skip(":")
    if found[0].kind is int and trial and trial.maybe_number() is None and not trial.skip(*_NOTHING):
        return None  # as in "rope ladder 1", on a sheet that has rope
    return words.take(options, by_first_word=False)


def _under_word(words: Arguments, sections: Sequence[Section], sheet: Sheet) -> tuple[Section, str]:
    """The section, and the name if it is a known one. With no word, it is the first section, if that takes any."""
    section = words.take({word: each for each in sections for word in (each.word, each.key)}, by_first_word=False)
    if section is None and not sections[0].takes_any:
        valid = [*(name for each in sections for name in each.names), *(each.word for each in sections)]
        raise Refusal("unknown", what="entry", written=str(words), hint=Hint(words.copy().word(), valid))
    section = section or sections[0]
    known = _known_name(words, [section], sheet)
    return section, known[1] if known else ""


def _value(section: Section, name: str, words: Arguments) -> Value | None:
    if str(words).lower() in _NOTHING:
        words.rest()
        return None
    if section.kind is bool:
        words.skip("yes", "on", "true")
        words.end()
        return True
    if not words and section.usual is None:
        raise Refusal("needs-a-value", entry=name)
    if section.kind is str:
        return words.rest()
    with _naming(name):
        number = words.number(section.least, section.most) if words else section.usual
    words.end()
    return number


@contextmanager
def _naming(entry: str) -> Iterator[None]:
    """So that a number which is refused can be found among the others of a sheet."""
    try:
        yield
    except Refusal as refusal:
        refusal.advising(of=entry[:MAX_NAME])
        raise
