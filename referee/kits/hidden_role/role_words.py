"""Reads a role as a moderator writes it, such as "Town Two-Shot Dayvig", into the words that referee knows (N1, N3)."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import Final, NamedTuple

from referee.errors import RefereeError, nearest
from referee.kits.hidden_role.roles import Setup, slug

BACKUP: Final = "backup"
ENABLER: Final = "enabler"
UNIVERSAL_BACKUP: Final = "universal-backup"
MAX_LENGTH = 300
MAX_WORDS = 12

SHOTS: Final = re.compile(r"([1-9]\d?)-shot")
ONE_NIGHT: Final = re.compile(r"night-[1-9]\d?")
_IN_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {name: str(number) for number, name in enumerate(_IN_WORDS, 1)}
_NUMBER = rf"([1-9]\d?|{'|'.join(_NUMBERS)})"
_COUNTED = ((re.compile(f"{_NUMBER}shots?"), "{}-shot"), (re.compile(f"night{_NUMBER}"), "night-{}"))
_TOKEN = re.compile(r"[()\[\]]|[^\s_/,()\[\]\-\u2010-\u2015\u2212]+")
_LONGEST_NAME = 8  # in tokens


class Word(NamedTuple):
    name: str  # a role or a modifier
    of: str = ""  # what it is the backup or the enabler of
    listed: tuple["Word", ...] = ()  # in brackets after a jack of all trades


def one(role: str) -> str:
    return f"{'an' if role[0] in 'aeio' else 'a'} {role}"


def is_role(setup: Setup, word: Word) -> bool:
    return bool(word.of) or word.name in setup.roles


def spelt(setup: Setup, words: Sequence[Word]) -> Iterator[str]:
    """In the one spelling that the log uses. Read again, these give the same words."""
    for word in words:
        yield from (word.of, ENABLER) if word.name == ENABLER and word.of else filter(None, (word.name, word.of))
        if word.listed:
            items = "".join(each.name + ("," if _is_tool(setup, each) else "-") for each in word.listed)
            yield f"({items[:-1]})"


def read(setup: Setup, written: str) -> list[Word]:
    if len(written) > MAX_LENGTH:
        raise RefereeError(f"A role is at most {MAX_LENGTH} characters long.")
    names = list(_names(setup, _TOKEN.findall(written)))
    words = _with_backups(setup, _with_enablers(setup, _with_brackets(setup, names)))
    if not 0 < len(words) <= MAX_WORDS:
        raise RefereeError(f'"{written}" is not a role. One has 1 to {MAX_WORDS} parts, such as "Town 2-Shot Cop".')
    return words


def _is_tool(setup: Setup, word: Word) -> bool:
    return word.name in setup.roles or "order" in setup.modifiers.get(word.name, {})


def _key(name: str) -> str:
    """The same for "Neighbourizer" and "neighboriser", and for "role cop" and "rolecop"."""
    return re.sub("i[sz][eo]r", "izer", name.casefold().replace("-", "").replace("our", "or"))


def _names(setup: Setup, tokens: list[str]) -> Iterator[str]:
    """The longest known name wins. Whatever is left over is refused, with the unknown words that follow it."""
    known = [*setup.modifiers, *(name for name, role in setup.roles.items() if not role.words)]
    known += [BACKUP, ENABLER] if UNIVERSAL_BACKUP in setup.roles else []
    keys = {_key(name): meant for name, meant in (*setup.spellings.items(), *zip(known, known, strict=True))}
    exact = {name: name for name in (*known, *"()[]")}
    unknown: list[str] = []
    while tokens:
        runs = (tokens[:length] for length in range(min(len(tokens), _LONGEST_NAME), 0, -1))
        found = ((run, exact.get("-".join(run).casefold()) or _loosely(run, keys)) for run in runs)
        run, meant = next((pair for pair in found if pair[1]), (tokens[:1], None))
        if meant and unknown:
            break
        yield from meant.split() if meant else ()
        unknown += [] if meant else run
        tokens = tokens[len(run) :]
    if unknown:
        raise RefereeError(f'"{" ".join(unknown)}" is not known. {_hint(slug(" ".join(unknown)), known)}')


def _hint(wrong: str, known: list[str]) -> str:
    """A host's own invention is like none of these, and to offer one would be a guess."""
    if alike := get_close_matches(wrong, known, n=1, cutoff=0.66):
        return nearest(wrong, alike)
    return "If it is your own invention, define it as a role of your own in the game file."


def _loosely(run: list[str], keys: dict[str, str]) -> str | None:
    if any(first[-1].isdigit() and second[0].isdigit() for first, second in pairwise(run)):
        return None  # "Night 2 3-Shot" has no 23 in it
    joined = "".join(run).casefold()
    for pattern, name in _COUNTED:
        if counted := pattern.fullmatch(joined):
            return name.format(_NUMBERS.get(counted[1], counted[1]))
    return keys.get(_key(joined))


def _with_brackets(setup: Setup, names: list[str]) -> list[Word]:
    """After a jack of all trades they list its roles. Anywhere else they only group words, as in "Cop (2-shot)"."""
    words: list[Word] = []
    is_listing = False
    for name in names:
        if name in "()[]":
            last = setup.roles.get(words[-1].name) if words else None
            is_listing = name in "([" and last is not None and bool(last.tools)
        elif is_listing:
            words[-1] = words[-1]._replace(listed=(*words[-1].listed, Word(name)))
        else:
            words.append(Word(name))
    return words


def _with_enablers(setup: Setup, words: list[Word]) -> list[Word]:
    found: list[Word] = []
    for word in words:
        if word.name != ENABLER or ENABLER in setup.roles:
            found.append(word)
        elif found and not found[-1].of and found[-1].name != BACKUP:
            found[-1] = Word(ENABLER, found[-1].name)
        else:
            raise RefereeError('"enabler" must follow the role or the modifier that it enables, as in "cop enabler".')
    return found


def _with_backups(setup: Setup, words: list[Word]) -> list[Word]:
    """A backup is of the role after it, or else of the one before. With neither, it is universal (N13)."""
    while Word(BACKUP) in words and BACKUP not in setup.roles:
        at = words.index(Word(BACKUP))
        nearest_first = [*range(at + 1, len(words)), *reversed(range(at))]
        role = next((each for each in nearest_first if _can_be_backed_up(setup, words[each], each == at + 1)), None)
        if role is None:
            words[at] = Word(UNIVERSAL_BACKUP)
        else:
            words[role] = words[role]._replace(name=BACKUP, of=words[role].name)
            del words[at]
    return words


def _can_be_backed_up(setup: Setup, word: Word, is_next: bool) -> bool:
    role = setup.roles.get(word.name)
    return (
        role is not None
        and not (role.vanilla or word.name == UNIVERSAL_BACKUP)
        and (is_next or word.name not in setup.modifiers)
    )
