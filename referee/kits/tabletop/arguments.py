"""The words that follow a command's verb. Each method takes what it reads, and `end` refuses whatever is left."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, TypeVar

from referee.errors import choices
from referee.kits.tabletop.refusal import Hint, Refusal
from referee.kits.tabletop.sheet import MAX_TEXT, MOST
from referee.reading.commands import holds_command
from referee.reading.exact_values import exact, value_in
from referee.reading.names import account, letters

T = TypeVar("T")

_DASHES = str.maketrans(dict.fromkeys("\u2212\u2013", "-"))
_TOKEN = re.compile(
    r'["“](?P<quoted>[^"“”]*)["”]'
    r"|[+-] ?\d[^\s,;:=]*"  # a modifier, even with a space in it
    r"|[^\W\d_]{2,}(?=\+\d)"  # the name in "stealth+2"
    r"|\d{1,3}(?:,\d{3})+(?![^\s,:])"  # 1,000
    r"|[,;:=]|[^\s,;:=]+"
)
_NUMBER = re.compile(r"[+-]?[0-9][0-9,]*")
_MARKS = (",", ";", ":", "=")
_LONGEST_NAME = 12  # words
_LONGEST_PHRASE = 5


class Token(NamedTuple):
    text: str
    gap: str  # the space before it, if any
    quoted: bool = False
    is_exact: bool = False  # it is a value as a form gave it, and never a word of the rules

    @classmethod
    def of(cls, hit: re.Match[str], gap: str) -> "Token":
        if hit["quoted"] is None:
            return cls(hit[0].replace(" ", ""), gap)
        value = value_in(hit["quoted"])
        return cls(hit["quoted"] if value is None else value, gap, quoted=True, is_exact=value is not None)

    @property
    def written(self) -> str:
        return exact(self.text) if self.is_exact else f'"{self.text}"' if self.quoted else self.text

    def is_one_of(self, words: Iterable[str]) -> bool:
        return not self.quoted and self.text.lower() in words


class Arguments:
    def __init__(self, tokens: Iterable[Token] = ()) -> None:
        self._tokens = list(tokens)

    @classmethod
    def of(cls, text: str) -> "Arguments":
        text = text.translate(_DASHES)
        return cls(Token.of(hit, " " * text[: hit.start()].endswith(" ")) for hit in _TOKEN.finditer(text))

    def __bool__(self) -> bool:
        return bool(self._tokens)

    def __str__(self) -> str:
        return "".join(f"{token.gap}{token.text}" for token in self._tokens).strip()

    def copy(self) -> "Arguments":
        return Arguments(self._tokens)

    # From the front

    def take(self, options: Mapping[str, T], *, by_first_word: bool = True) -> T | None:
        """The option with the longest name that comes next. A first word will do, if only one name starts with it."""
        named = {spelling(name): value for name, value in options.items()}
        words = self._leading_words()
        for size in range(len(words), 0, -1):
            if (key := " ".join(words[:size])) in named:
                del self._tokens[:size]
                return named[key]
        alike = [value for key, value in named.items() if words and by_first_word and key.startswith(f"{words[0]} ")]
        if alike and all(value == alike[0] for value in alike):
            del self._tokens[0]
            return alike[0]
        return None

    def need(self, options: Mapping[str, T], what: str) -> T:
        """`what` is a key under `[nouns]` in the wording."""
        found = self.take(options)
        if found is None and self.skip("the"):
            found = self.take(options)
        if found is None and not self:
            raise Refusal("missing", what=what).advising(hint=choices(options) if options else "")
        if found is None:
            written = self._tokens[0].text
            raise Refusal("unknown", what=what, written=written, hint=Hint(written, options) if options else "")
        return found

    def one_of(self, names: Iterable[str], what: str) -> str:
        return self.need({name: name for name in names}, what)

    def word(self) -> str:
        """The next word, or a run of them in quotes. Empty if there is none."""
        return self._tokens.pop(0).text if self else ""

    def skip(self, *words: str) -> bool:
        found = bool(self) and self._tokens[0].is_one_of(words)
        del self._tokens[:found]
        return found

    def maybe_number(self, least: int = -MOST, most: int = MOST) -> int | None:
        return _within(self.word(), least, most) if self and _is_number(self._tokens[0]) else None

    def number(self, least: int = -MOST, most: int = MOST) -> int:
        if (found := self.maybe_number(least, most)) is None:
            raise Refusal("not-a-number", written=self.word()) if self else Refusal("missing", what="number")
        return found

    # From anywhere

    def last_number(self, least: int = -MOST, most: int = MOST) -> int | None:
        return _within(self._tokens.pop().text, least, most) if self and _is_number(self._tokens[-1]) else None

    def last_exact(self) -> str | None:
        """The value of a form's field, if one ends the words."""
        return Arguments([self._tokens.pop()]).rest() if self and self._tokens[-1].is_exact else None

    def pop(self, pattern: str) -> list[re.Match[str]]:
        """Every word that the pattern matches whole, in any case."""
        hits = [None if each.quoted else re.fullmatch(pattern, each.text, re.IGNORECASE) for each in self._tokens]
        self._tokens = [token for token, hit in zip(self._tokens, hits, strict=True) if not hit]
        return [hit for hit in hits if hit]

    def pop_phrases(self, pattern: str) -> list[re.Match[str]]:
        """Every run of a few words that the pattern matches whole, such as "3 AP". The longest run is taken."""
        found, kept, left = [], [], self._tokens
        while left:
            plain = [token.text for token in takewhile(lambda token: not token.quoted, left[:_LONGEST_PHRASE])]
            runs = ((size, " ".join(plain[:size])) for size in range(len(plain), 0, -1))
            hits = ((size, hit) for size, run in runs if (hit := re.fullmatch(pattern, run, re.IGNORECASE)))
            size, hit = next(hits, (1, None))
            if hit:
                found.append(hit)
            else:
                kept.append(left[0])
            left = left[size:]
        self._tokens = kept
        return found

    def flag(self, *words: str) -> bool:
        return bool(self.pop("|".join(map(re.escape, words))))

    def modifier(self) -> int:
        """The sum of every "+2" and "-1"."""
        return sum(_within(hit[0], -MOST, MOST) for hit in self.pop(r"[+-][0-9]+"))

    def after(self, *words: str) -> "Arguments | None":
        """All that follows the first of these words, which is cut off here."""
        for index, token in enumerate(self._tokens):
            if token.is_one_of(words):
                tail, self._tokens = self._tokens[index + 1 :], self._tokens[:index]
                return Arguments(tail)
        return None

    def starting_at(self, pattern: str) -> "Arguments | None":
        """All from the first word that the pattern matches whole, which is cut off here. One word always stays."""
        for index, token in enumerate(self._tokens):
            if index and not token.quoted and re.fullmatch(pattern, token.text, re.IGNORECASE):
                tail, self._tokens = self._tokens[index:], self._tokens[:index]
                return Arguments(tail)
        return None

    def reason(self, counts: str = "") -> str:
        """The player's own words, after "for", "because" or a colon. Take it before any flag or modifier.

        `counts` is a pattern of the words that the command reads. At the end of the reason they would be lost.
        """
        found = self.after("for", "because", ":", "--", "—")
        if not found:
            return ""
        unquoted = reversed([*takewhile(lambda token: not token.quoted, reversed(found._tokens))])
        if counts and (late := re.search(rf"(?<![^\s(])(?:{counts})(?=[).!]*$)", str(Arguments(unquoted)), re.I)):
            raise Refusal("lost-in-reason", written=late[0])
        return found.rest()

    def drop_brackets(self) -> None:
        """So that "stealth (DC 15)" is read as "stealth DC 15"."""
        bare = (each if each.quoted else each._replace(text=each.text.strip("()")) for each in self._tokens)
        self._tokens = [each for each in bare if each.text or each.quoted]

    def options(self, *keywords: str) -> dict[str, "Arguments"]:
        """The words after each keyword, up to the next. Those of a repeated keyword are joined by a comma."""
        found: dict[str, Arguments] = {}
        tokens, self._tokens, current = self._tokens, [], self
        for token in tokens:
            if token.is_one_of(keywords):
                current = found.setdefault(token.text.lower(), Arguments())
                current._tokens += [Token(",", "")] * bool(current)
            else:
                current._tokens.append(token)
        return found

    def parts(self, *separators: str) -> list["Arguments"]:
        """Everything, parted at commas or else at these words."""
        found = [Arguments()]
        for token in self._tokens:
            if token.is_one_of(separators or (",", ";")):
                found.append(Arguments())
            else:
                found[-1]._tokens.append(token)
        self._tokens = []
        return [part for part in found if part]

    def rest(self) -> str:
        text, self._tokens = str(self), []
        if len(text) > MAX_TEXT:
            raise Refusal("text-too-long", most=MAX_TEXT)
        if holds_command(text):  # a GM who posted the sheet would be giving it
            raise Refusal("command-in-text")
        return text

    def raw(self) -> str:
        """The rest with its quotes, to be read again as a command."""
        tokens, self._tokens = self._tokens, []
        return "".join(f"{each.gap}{each.written}" for each in tokens).strip()

    def end(self) -> None:
        if any(token.quoted or token.text.strip(",.!") for token in self._tokens):
            raise Refusal("not-understood", written=str(self))

    def _leading_words(self) -> list[str]:
        words = []
        for token in self._tokens[:_LONGEST_NAME]:
            if not token.quoted and (token.text in _MARKS or token.text[0] in "+-"):
                break
            words.append(spelling(token.text))
        return words


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """A name without its case, accents or punctuation. The spaces stay, so that "Rat 1 2" is not "Rat 12"."""
    return " ".join(filter(None, map(letters, re.split(r"[\s/_-]+", name)))) or account(name)


def proper_name(written: str, names: Iterable[str]) -> str | None:
    """As a sheet or a list spells it, if it is there."""
    return next((name for name in names if spelling(name) == spelling(written)), None)


def _is_number(token: Token) -> bool:
    return not token.quoted and bool(_NUMBER.fullmatch(token.text))


def _within(text: str, least: int, most: int) -> int:
    digits = text.replace(",", "")
    if len(digits) > 20 or not least <= int(digits) <= most:
        raise Refusal("out-of-range", written=text[:20], least=least, most=most)
    return int(digits)
