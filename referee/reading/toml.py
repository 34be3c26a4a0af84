"""TOML as people type it, in a word processor if that is what they have."""

import re
import tomllib
from typing import Any

from referee.errors import RefereeError
from referee.reading.nesting import is_deeper
from referee.reading.text import unfenced

MAX_DEPTH = 50
_LONGEST_MENDED, _LONGEST_LINE = 50_000, 1_000  # far more than anyone types, and they keep mending quick
_DOUBLE, _SINGLE = '"“”„', "'‘’"
_AFTER = r"(?=[^\S\n]*(?:[,\]}=#.]|$))"  # what can follow a string
_KEY = rf"[^\s=#,\[\]{{}}{_DOUBLE}{_SINGLE}][^=#,\[\]{{}}\n{_DOUBLE}]{{0,99}}?"
# Left for `re` to compile when a file needs mending, as that is slow.
_TOKEN = rf"""(?mx)\#.*|"{{3}}(?s:\\.|[^\\])*?"{{3,5}}|'{{3}}(?s:.*?)'{{3,5}}  # these are sound, and stay as they are
    |"(?:\\.|[^"\\\n])*"{_AFTER}|'[^'\n]*'{_AFTER}
    |[{_DOUBLE}]{{3}}(?P<long>(?s:.*?))[{_DOUBLE}]{{3}}
    |[{_DOUBLE}](?P<double>(?:(?![{_DOUBLE}]\s+[{_DOUBLE}]).)*?)[{_DOUBLE}]{_AFTER}
    |[{_SINGLE}](?P<single>(?:(?![{_SINGLE}]\s+[{_SINGLE}]).)*?)[{_SINGLE}]{_AFTER}
    |(?P<open>^[^\S\n]*\[\[?)(?P<table>{_KEY})(?=\]\]?[^\S\n]*(?:\#|$))
    |(?P<before>(?:^|[{{,])[^\S\n]*)(?P<key>{_KEY})(?=[^\S\n]*=)
    |(?P<truth>\b(?i:true|false)\b)
    |(?P<space>[^\S\n\t ])"""
_HINTS = (
    ("overwrite|twice|redefine|Duplicate", "this is set twice"),
    ("Unescaped|hex value|Escaped", "a backslash in double quotes must be doubled"),
    ("Unclosed array", "a list needs a comma after each item, and a ] at its end"),
    ("Unclosed inline|initial character", "a {table} needs commas between its settings, and a } on the same line"),
    ("Illegal character|Unterminated|Expected \"'", "a quotation mark is not closed"),
    ("Expected '='|Invalid statement", 'expected a setting, like title = "My game"'),
    ("Invalid value|Expected newline", 'text goes in "quotes", and several texts in a ["list", "like this"]'),
    ("Expected ']", "a heading needs its closing bracket"),
)


def read_toml(text: str, source: str) -> dict[str, Any]:
    """A valid file is read as it stands. In any other, slips that can mean only one thing are mended."""
    too_deep = RefereeError(f"{source} is nested too deeply. The limit is {MAX_DEPTH} levels.")
    # A key takes time by the square of its dots.
    if re.search(rf"(?:\.[ \t]*[\w\"'-]+[ \t]*){{{MAX_DEPTH}}}", text):
        raise too_deep
    try:
        try:
            values = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            if len(text) > _LONGEST_MENDED or max(map(len, text.split("\n"))) > _LONGEST_LINE:
                raise
            values = tomllib.loads(re.sub(_TOKEN, _mended, unfenced(text)))
    except tomllib.TOMLDecodeError as error:
        raise RefereeError(f"{source} is not valid TOML: {_cause(str(error), text)}") from error
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise RefereeError(f"{source} holds a number that is too long to read.") from error
    if is_deeper([values], MAX_DEPTH):
        raise too_deep
    return values


def _mended(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "long":
            return f'"""{token["long"]}"""'
        case "double" | "single":
            return '"' + re.sub(r'(?<!\\)"', r"\\\g<0>", token[token.lastgroup]) + '"'
        case "table":
            return token["open"].strip() + ".".join(map(_quoted, token["table"].split(".")))
        case "key":
            dotted = re.fullmatch(r"[\w-]+(\.[\w-]+)+", token["key"])
            return token["before"].strip() + ".".join(
                map(_quoted, token["key"].split(".") if dotted else [token["key"]])
            )
        case "truth":
            return token[0].lower()
        case "space":
            return " "
    return token[0]


def _quoted(key: str) -> str:
    # A list of one number, alone on its line, looks like a heading.
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else '"' + key.strip().replace("\\", "\\\\") + '"'


def _cause(error: str, text: str) -> str:
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, error)), error.partition(" (at")[0].lower())
    where = re.search(r"at line (\d+)", error)
    if where is None:
        return f"at its end, {hint}."
    line = text.split("\n")[int(where[1]) - 1].strip()
    return f"line {where[1]}, `{line[:60]}`: {hint}."
