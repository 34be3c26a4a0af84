"""What people write to join a game, watch it or leave it, and to confirm a role."""

import re
from functools import cache
from itertools import dropwhile
from typing import Literal, NamedTuple

from referee.reading.intentions import Confirms, Signup, Wants
from referee.reading.markup import read_spans
from referee.reading.message import INBOX, Message
from referee.reading.spans import BOLD, SILENT, text_of, visible
from referee.reading.vocabulary import Vocabulary

_CONFIRMS = re.compile(r"(?:^|[.,!/])\W*(?:i |role )?confirm(?:ed|ing)?\b(?![^.!\n]*\?)", re.IGNORECASE | re.MULTILINE)
_COMMAND_LINE = re.compile(r"^[ \t]*/([a-z]{3,})", re.IGNORECASE | re.MULTILINE)
_COMMAND = re.compile(r"(?<![^\s(])[/\\](\w+)")
_BOLD_COMMAND = re.compile(r"^[^\w\n]*(in|out)[^\w\n]*$", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?\n]")
_CLAUSE_END = re.compile(r"[.!?\n,;:()–—]")
_WORD = re.compile(r"\w+(?:'\w+)?")
_NEAR = 200  # characters on each side of a command that can qualify it
_CHATTY = 2000  # characters at the start of a post in which a try with no slash is looked for
_KINDS = ("watch", "reserve", "leave", "seat")  # the first wins, as in "join as a spectator"


class Request(NamedTuple):
    signup: Signup = ""
    wants: Wants = ""
    manner: Literal["command", "words", "unsure"] = "command"


class _Phrase(NamedTuple):
    text: str
    kind: str = ""  # none for a word that asks for nothing


_REQUESTS = {
    "seat": Request("in", "seat"),
    "watch": Request("in", "watch"),
    "reserve": Request("in", "reserve"),
    "leave": Request("out", "seat"),
}


def read_signup(message: Message, words: Vocabulary) -> Request:
    """`/in`, `/out` and the like, or the same in bold. Failing that, a try in ordinary words."""
    said = _said(message)
    commands = (_command(said, hit, words) for hit in reversed(list(_COMMAND.finditer(said))))
    return next(filter(None, commands), None) or _in_words(said[:_CHATTY], words)


def has_other_command(message: Message, words: Vocabulary) -> bool:
    """A command for the game itself, such as a character made in a sign-up post."""
    verbs = _COMMAND_LINE.findall(text_of(read_spans(message.text, message.markup), SILENT))
    return any(not _kind_of(verb.lower(), words) for verb in verbs)


def read_confirmation(message: Message) -> Confirms:
    """Only while roles are being confirmed. Once play has begun, "confirmed" may mean anything."""
    said = text_of(read_spans(message.text, message.markup), SILENT)
    if not _CONFIRMS.search(said):
        return ""
    from referee.reading.orders.lexicon import kind_of  # slow to import, and a count needs none of it

    # A question or an order in the same PM must not be lost.
    says_more = message.channel == INBOX and ("?" in said or not all(map(kind_of, re.findall(r"\w\w+", said))))
    return "also" if ":" in said or says_more else "only"


def _said(message: Message) -> str:
    """In lower case, and with a bold "In" written as a command."""
    spans = (span for span in read_spans(message.text, message.markup) if not span.style & SILENT)
    texts = ((span.text.casefold(), span.style & BOLD) for span in spans)
    said = " ".join(_BOLD_COMMAND.sub(r"/\1", text) if is_bold else text for text, is_bold in texts)
    return visible(said).replace("’", "'")


def _command(said: str, hit: re.Match[str], words: Vocabulary) -> Request | None:
    if not (kind := _kind_of(hit[1], words)):
        return None
    after = said[hit.end() : hit.end() + _NEAR]
    if kind == "seat":
        before = _phrases(_CLAUSE_END.split(said[max(hit.start() - _NEAR, 0) : hit.start()])[-1], words)
        if before and before[-1].text in words["signup_regret"] | {"not"}:
            return Request("in", manner="unsure")
        alone = before[0].kind if len(before) == 1 and before[0].kind in ("watch", "reserve") else ""
        return _REQUESTS[alone or _qualifier(after, words) or kind]
    # "/watch Ann" is an order, and "/replace Ann with Zoe" is the GM's.
    rest = _phrases(_CLAUSE_END.split(after)[0], words)
    is_ours = hit[1] == "out" or all(each.kind or _is_padding(each, words) for each in rest)
    return _REQUESTS[kind] if is_ours else None


def _qualifier(after: str, words: Vocabulary) -> str:
    """What "/in" is for, if the very next words say: "to spectate", "as a replacement"."""
    sentence = next((each for each in _SENTENCE_END.split(after) if _WORD.search(each)), "")
    phrases = _phrases(sentence, words)
    first = next(dropwhile(lambda each: _is_padding(each, words), phrases), _Phrase(""))
    is_meant = first.kind in ("watch", "reserve") and not _has(sentence, words["signup_seat_first"])
    return first.kind if is_meant else ""


def _in_words(said: str, words: Vocabulary) -> Request:
    """A clause counts if it says nothing else, like "I'd like to join". Anything less is only asked about."""
    sentences = [each for each in _SENTENCE_END.split(said) if _WORD.search(each)]
    found = [
        (kind, sentence)
        for sentence in sentences
        for clause in _CLAUSE_END.split(sentence)
        if (kind := _whole_clause(clause, words, is_whole_post=len(sentences) == 1 and clause == sentence))
    ]
    if not found:
        is_try = any(_has(each, words["signup_hint"]) and _has(each, words["signup_mine"]) for each in sentences)
        return Request("in", manner="unsure") if is_try else Request()
    request = _REQUESTS[min((kind for kind, _ in found), key=_KINDS.index)]
    hedged = _has(said, words["signup_regret"]) or any(_has(each, words["signup_hedge"]) for _, each in found)
    return request._replace(manner="unsure" if hedged else "words")


def _whole_clause(clause: str, words: Vocabulary, *, is_whole_post: bool) -> str:
    phrases = _phrases(clause, words)
    kinds = {each.kind for each in phrases} - {""}
    is_own = _has(clause, words["signup_mine"]) or (is_whole_post and len(phrases) <= 2)
    if kinds and is_own and all(each.kind or _is_padding(each, words) for each in phrases):
        return min(kinds, key=_KINDS.index)
    return ""


def _phrases(text: str, words: Vocabulary) -> list[_Phrase]:
    return [_Phrase(each, _kind_of(each, words)) for each in _phrase_pattern(words).findall(_spaced(text))]


def _kind_of(phrase: str, words: Vocabulary) -> str:
    phrase = "in" if re.fullmatch("i+n+", phrase) else phrase
    return next((kind for kind in _KINDS if phrase in words[f"signup_{kind}"]), "")


def _is_padding(phrase: _Phrase, words: Vocabulary) -> bool:
    return phrase.text in words["signup_padding"] or phrase.text in words["signup_mine"]


def _has(text: str, phrases: frozenset[str]) -> bool:
    spaced = f" {_spaced(text)} "
    return any(f" {phrase} " in spaced for phrase in phrases)


def _spaced(text: str) -> str:
    return re.sub(r"\bim\b", "i'm", " ".join(_WORD.findall(text)))


@cache
def _phrase_pattern(words: Vocabulary) -> re.Pattern[str]:
    """The longest phrase that starts at a word, or else that word."""
    phrases = sorted((each for kind in _KINDS for each in words[f"signup_{kind}"]), key=len, reverse=True)
    return re.compile(rf"(?:{'|'.join(map(re.escape, phrases))})(?!\S)|\S+")
