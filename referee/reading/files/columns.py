"""Which column of a sheet, or key of JSON objects, holds each field. Its heading says, and its cells must agree."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from referee.errors import RefereeError, nearest

Row = Mapping[str, Any]
Chosen = tuple[tuple[str, str], ...]  # the GM's word: a field, and the heading that holds it

# The headings of a message's words, from the surest down.
_MARKED_UP = ("html", "bodyhtml", "cooked", "bbcode", "markdown")
_WHOLE = ("text", "body", "message", "content", "posttext", "messagetext", "raw")
VOTES = ("vote", "votefor", "votesfor", "votedfor", "votingfor")
BARE = (*VOTES, "order", "action")  # these need no bold
_LOOSE = ("comment", "reply", "post")  # each may as well be a remark, or a number

# Where a row has two names for a field, the earlier one here is taken.
_NAMES = {
    "author": "author username sender from poster postedby authorname voter player user name who by",
    "text": " ".join((*_MARKED_UP, *_WHOLE, *BARE, *_LOOSE)),
    "target": "target targets",
    "id": "id postid messageid pmid",
    "number": "number postnumber postno postnum no num nr",
    "time": "time timestamp datetime createdat created postedat postedon posted sentat sent when at posttime",
    "date": "date day postdate",
    "url": "url link permalink",
    "channel": "channel",
    "kind": "type kind where visibility",
    "to": "to recipient recipients",
    "private": "private isprivate pm ispm",
    "markup": "markup",
    "deleted": "deleted isdeleted",
}
_FIELDS = {name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
_CHOOSABLE = ("author", "text", "vote", "order", "id", "number", "time", "date")
_ASIDES = ("subject", "title", "thread", "topic", "forum", "game", "phase", "note", "notes", "reason", "signature")
_NO_WORDS = re.compile(r"(?i)(?:post ?|p|no\. ?|')?[#\d\s.,:/+-]*(?:e\+\d+)?|https?://\S+|true|false|n/?a|null")
_NEWER_VOTE = re.compile("(?:new|final|current|latest)vote")
_A_POST = re.compile(r"(?i)\[/(?:b|v|vote)\]|</(?:b|strong)>|\*\*\w|\b(?:un)?vote:|(?:^|\n)/\w+ ")


class Columns(NamedTuple):
    named: dict[str, str]  # the heading of each field but the text
    texts: dict[str, str]  # headings, of which a row fills one, each with the usual name that says how to read it


@lru_cache(maxsize=256)
def plain(name: str) -> str:
    """A name without its case, its punctuation or a note in brackets."""
    name = re.sub(r"\([^()]*\)", "", name[:80]).replace("#", "number")
    return "".join(filter(str.isalnum, name)).casefold()


def field_of(heading: str) -> str | None:
    return _FIELDS[plain(heading)][0] if plain(heading) in _FIELDS else None


@lru_cache(maxsize=64)  # the rows of a file share their names
def by_field(headings: tuple[str, ...]) -> dict[str, list[str]]:
    """The headings that could hold each field, the likeliest first."""
    found: dict[str, list[str]] = {}
    for (field, _), heading in sorted((_FIELDS[plain(each)], each) for each in headings if field_of(each)):
        found.setdefault(field, []).append(heading)
    return found


def has_message(headings: tuple[str, ...], chosen: Chosen = ()) -> bool:
    given = {field_of(field) for field, heading in chosen if plain(heading) in map(plain, headings)}
    return {"author", "text"} <= {*by_field(headings), *given}


def read_chosen(pairs: Iterable[str]) -> Chosen:
    """Each is like `text=Reply`."""
    chosen = tuple((plain(field), heading.strip()) for field, _, heading in (each.partition("=") for each in pairs))
    for field, heading in chosen:
        if not heading:
            raise RefereeError("Name a column as FIELD=HEADING, such as text=Reply.")
        if field not in _CHOOSABLE:
            raise RefereeError(f'"{field}" is not a field. {nearest(field, _CHOOSABLE)}')
    return chosen


def choose(headings: tuple[str, ...], rows: Sequence[Row], chosen: Chosen) -> Columns:
    """Raises an error that names the columns, wherever a careful reader would have to ask."""
    given = {field: _heading(heading, headings) for field, heading in chosen}
    found = by_field(tuple(each for each in headings if each not in given.values()))
    named = {field: each[0] for field, each in found.items() if field != "text"}
    if len(authors := found.get("author", [])) > 1:  # "User" may head their ids
        named["author"] = next((each for each in authors if _has_words(rows, each)), authors[0])
    named |= {field: heading for field, heading in given.items() if field_of(field) != "text"}
    texts = {heading: _kind(field, heading) for field, heading in given.items() if field_of(field) == "text"}
    for field, there in (("author", "author" in named), ("text", texts or "text" in found)):
        if not there:
            raise RefereeError(
                f'nothing is named "{field}". It has: {", ".join(headings)[:200] or "nothing"}. '
                f"Say which it is with --column {field}=HEADING."
            )
    texts = texts or {each: plain(each) for each in _texts(headings, rows, found["text"], named)}
    for heading in found.get("text", ()):
        # "Post" heads the numbers when something else heads the text.
        if plain(heading) == "post" and heading not in texts and _has_numbers(rows, heading):
            named.setdefault("number", heading)
    return Columns(named, texts)


def _heading(wanted: str, headings: tuple[str, ...]) -> str:
    if found := [each for each in headings if each == wanted] or [x for x in headings if plain(x) == plain(wanted)]:
        return found[0]
    raise RefereeError(f'no column is headed "{wanted[:60]}". {nearest(wanted[:60], filter(None, headings))}')


def _kind(field: str, heading: str) -> str:
    return plain(heading) if field == "text" else field


def _texts(headings: tuple[str, ...], rows: Sequence[Row], could_be: list[str], named: dict[str, str]) -> list[str]:
    wordy = [each for each in could_be if _has_words(rows, each)]
    marked_up, whole, bare, loose = (
        [each for each in wordy if plain(each) in names] for names in (_MARKED_UP, _WHOLE, BARE, _LOOSE)
    )
    texts = [*marked_up, *whole] or bare or loose
    spare = [each for each in headings if field_of(each) in (None, "author", "target") and plain(each) not in _ASIDES]
    unused = [each for each in (*wordy, *spare) if each and each not in texts and each != named["author"]]
    if not texts:
        is_filled = any(_cells(rows, could_be[0]))
        rivals = [each for each in unused if (_has_words if is_filled else _has_posts)(rows, each)]
        if rivals or (is_filled and plain(could_be[0]) in _LOOSE):
            raise _unclear(f'"{could_be[0]}" holds no words, so it is hardly the text', rivals)
        return could_be[:1]
    # An export may give one message in several markups. Any other two columns that one row fills are two texts.
    is_export = marked_up or (whole and _has_posts(rows, whole[0]))
    is_twofold = not is_export and any(len({str(row[each]).strip() for each in texts if row[each]}) > 1 for row in rows)
    rivals = [each for each in unused if _is_rival(rows, each, texts[0], named["author"])] if not is_export else []
    if is_twofold or rivals:
        raise _unclear("it is not clear which column is the text", [*rivals, *texts])
    return texts


def _is_rival(rows: Sequence[Row], other: str, text: str, author: str) -> bool:
    """Whether a column that would be passed over could as well be the text."""
    if plain(text) in BARE:  # it says what it holds, and a remark beside it is to be expected
        return all(_A_POST.search(str(row[other])) for row in rows) or bool(_NEWER_VOTE.fullmatch(plain(other)))
    if _has_posts(rows, text):
        return False
    is_doubtful = plain(text) in _LOOSE or plain(author) == "voter" or plain(other) in (*BARE, "target")
    return _has_posts(rows, other) or (is_doubtful and _has_words(rows, other))


def _cells(rows: Sequence[Row], heading: str) -> Iterable[str]:
    return (str(row[heading]).strip() for row in rows if row[heading] is not None)


def _has_words(rows: Sequence[Row], heading: str) -> bool:
    return not all(map(_NO_WORDS.fullmatch, _cells(rows, heading)))


def _has_numbers(rows: Sequence[Row], heading: str) -> bool:
    return any(re.search(r"\d", cell) for cell in _cells(rows, heading)) and not _has_posts(rows, heading)


def _has_posts(rows: Sequence[Row], heading: str) -> bool:
    """Whether it has bold, a vote or a command, as only a message would."""
    return any(map(_A_POST.search, _cells(rows, heading)))


def _unclear(cause: str, headings: Sequence[str]) -> RefereeError:
    if not headings:
        return RefereeError(f'{cause}. Add a column headed "text", or name it with --column text=HEADING.')
    listed = ", ".join(f'"{each[:40]}"' for each in headings[:8])
    first = headings[0][:40]
    return RefereeError(
        f'{cause}. It could be: {listed}. Say which with --column "text={first}". '
        f'For a column of the names that are voted for, write "vote=" in place of "text=".'
    )
