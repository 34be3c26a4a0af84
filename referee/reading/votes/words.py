"""A game's words for voting, as patterns and sets."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from referee.reading.vocabulary import Vocabulary

_WORD = re.compile(r"'?[^\W_]+")
_PIECE = re.compile(r"ss|##|.", re.DOTALL)  # that `_spelling` takes as one
_UNSPACED = "\u0e00"  # from Thai on, most scripts put no space between words
_START, _END = r"(?<![^\W_])", r"(?![^\W_])"


def words_of(text: str) -> list[str]:
    """In lower case. "Don't" is "don" and "'t"."""
    return _WORD.findall(text.casefold().replace("’", "'"))


class VoteWords:
    def __init__(self, lists: Vocabulary) -> None:
        casting = lists["vote"] | lists["unvote"]
        spoken = {word for word in casting if word[0].isalnum()}
        votes, unvotes = _either(lists["vote"]), _either(lists["unvote"])
        slips = _slips(lists["vote"])
        self.verb = _compiled(
            rf"{_could_start(casting, lists['vote_out'])}"
            rf"(?:(?P<unvote>{unvotes}|{_START}(?:un[- ]?(?:{slips}|voting|ovte)|n?u?n?vote(?<!\bvote)){_END})"
            rf"|(?P<out>{_either(lists['vote_out'])})|(?P<vote>{votes}|{_START}(?:re-)?(?:{slips}){_END}))"
            rf"(?:['’]s(?= {_either(lists['vote_links'])})|(?!['’]s))"
            r"(?P<colon> ?[:;\uff1a])?"
        )
        self.command = _compiled(_either(casting - spoken))
        # The next four are for text in lower case, which is much quicker to search.
        whole = {word for word in spoken if len(word) > 2 and not any(x != word and x in word for x in spoken)}
        stems = {word for word in whole if not word.endswith(tuple(lists["vote_out"]))}  # "vot" alone is found fastest
        spelt = "|".join(map(_spelling, sorted(stems)))
        # The first letters of the next word that could be a name.
        following = rf"(?=(?:(?:['’]s)?[ ,*>-]++(?:(?:{_plainly(lists['vote_links'])}):? )*+(?P<next>[^\W_]{{0,3}}))?)"
        self.stem = re.compile(f"(?:{spelt})(?![a-z]){following}")
        # It starts its line, or has a colon, or its line or its style ends soon.
        is_apart = "|".join(rf"(?<=[>\[\]/#!*]{un}.{{{len(word)}}})" for word in sorted(stems) for un in ("", "un"))
        self.stem_set_apart = re.compile(rf"(?:{spelt})(?![a-z])(?:{is_apart}|(?= ?[:\]]|(?![^<>]{{41}}))){following}")
        others = {word for word in casting if not any(stem in word for stem in stems)}
        others |= {swapped for word in stems if _may_slip(word) for swapped in _swaps(word)}
        # This is tried on every line, and a choice with an empty branch is quicker than a "?" after a group.
        lead = _tree(sorted(lists["vote_mine"] | lists["vote_padding"] | lists["vote_requests"]), 0)
        lead += "(?: |['’](?:ll|m) |, )"
        self.line_start = re.compile(
            rf">(?:(?=[a-z])(?:|{lead}(?:|{lead}))|(?![a-z<])[^\w<>]{{0,9}}?)"
            rf"(?:{_tree(sorted(others), 0)}|{_tree(sorted(lists['vote_out'] | stems), 0)}(?P<out>){following})"
        )
        self.afterthought = re.compile(
            rf"^(?: *| ?\((?:\w+ )?){_either(lists['vote_hedges'])}|{_either(lists['vote_retractions'])}"
            rf"|^(?:\W|<br>)*{_either(lists['vote_spoken_of'])}"
            rf"|(?P<correction>{_either(lists['vote_corrections'])}){following}"
        )
        self.compound = re.compile(rf"(?:{spelt}|{_plainly(x for x in lists['vote_out'] if len(x) > 4)}) ?:")
        verbless = _either(lists["vote_abstain"] | lists["vote_no_lynch"] | lists["vote_like"])
        self.in_bold = re.compile(rf"{spelt}|{self.compound.pattern}|{verbless}")

        self.mine = _single(lists["vote_mine"])
        self.padding, self.talk = self.mine | _single(lists["vote_padding"]), _single(lists["vote_talk"])
        self.links, self.leaving = _single(lists["vote_links"]), _single(lists["vote_from"])
        self.undoing, self.hedges = _single(lists["vote_undoing"]), _single(lists["vote_hedges"])
        self.reasons = _single(lists["vote_reasons"])
        self.examples, self.you = _single(lists["vote_examples"]), _single(lists["vote_you"])
        self.earlier, self.gets = _single(lists["vote_earlier"]), _single(lists["vote_gets"])
        self.owning = tuple(f"{word} " for word in self.mine | self.earlier)
        self.quoting = _single(lists["vote_quoting"])
        self.headings = tuple(lists["vote_headings"])
        self.like = _compiled(_either(lists["vote_like"]))
        self.spoken_of = _compiled(rf"\W*{_either(lists['vote_spoken_of'])}")
        self.aside = _compiled(_either(lists["vote_asides"]))
        self.reason = _compiled(rf"\s{_either(lists['vote_reasons'])}")
        self.no_more = _compiled(_either(lists["vote_no_more"]))
        self.request = _compiled(_either(lists["vote_requests"]))
        self.requesting = _single(lists["vote_requests"])
        self.count = _compiled(_either(lists["vote_count"]))
        self.no_lynch = _compiled(rf"\W*{_either(lists['vote_no_lynch'])}")
        self.no_one = _compiled(rf"\W*{_either(lists['vote_no_one'])}\W*")
        self.abstain = _compiled(rf"\W*{_either(lists['vote_abstain'])}[.! ]*")
        self.oneself = _compiled(rf"\W*{_either(lists['vote_self'])}\W*")
        self.retraction = _compiled(_either(lists["vote_retractions"]))
        self.second_thought = _compiled(_either(lists["vote_retractions"] | lists["vote_corrections"]))
        no_names = (
            lists["vote_no_lynch"]
            | lists["vote_from"]
            | lists["vote_undoing"]
            | lists["vote_you"]
            | lists["vote_no_one"]
        )
        self.removing = frozenset(word for word in lists["vote_out"] if word.isalpha())
        no_names |= self.removing
        self.beginnings = frozenset(words_of(each)[0][:3] for each in no_names if words_of(each))
        self.after_a_mark = self.beginnings | {word[:3] for word in spoken | lists["vote_out"]}  # "[X] Lynch Ann"
        self.lists = lists


@lru_cache(maxsize=64)
def vote_words(lists: Vocabulary) -> VoteWords:
    return VoteWords(lists)


@lru_cache(maxsize=256)
def any_of(phrases: frozenset[str]) -> re.Pattern[str]:
    return _compiled(_either(phrases))


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _single(phrases: Iterable[str]) -> frozenset[str]:
    return frozenset(word for phrase in phrases for word in words_of(phrase))


def _plainly(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases)))


def _could_start(casting: frozenset[str], others: frozenset[str]) -> str:
    """A quick first test. A slip may come at the second letter of a word that casts a vote."""
    starts = {"n", *(each[0] for each in casting), *(each[:2] for each in others)}
    are_spaced = all("'" != each[0] < _UNSPACED for each in starts)
    return f"{_START if are_spaced else ''}(?={'|'.join(map(_spelling, sorted(starts)))})"


def _either(phrases: Iterable[str], start: str = _START) -> str:
    """Any of them as whole words, the longest first."""
    ordered = sorted(phrases)
    spaced = [each for each in ordered if "'" != each[0] < _UNSPACED]
    unspaced = [each for each in ordered if each not in spaced]
    branches = [prefix + _tree(each, 0) for prefix, each in (("", unspaced), (start, spaced)) if each]
    initials = re.escape("".join(sorted({each[0] for each in ordered})))
    return f"(?=[{initials}’])(?:{'|'.join(branches)})"


def _tree(ordered: list[str], shared: int) -> str:
    """Phrases that begin alike share a branch, so that a search tries few of them at each place."""
    longer = (each for each in ordered if len(each) > shared)
    branches = []
    for piece, alike in groupby(longer, key=lambda each: _PIECE.findall(each[shared:])[0]):
        branches.append(_spelling(piece) + _tree([*alike], shared + len(piece)))
    if len(ordered[0]) == shared:
        last = ordered[0][-1]
        branches.append(_END if last.isalnum() and last < _UNSPACED else "")
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"


def _spelling(phrase: str) -> str:
    """The lists are case-folded, which changes two letters that `lower` keeps."""
    pattern = re.escape(phrase).replace(r"\ ", r"[\s,_-]{0,3}").replace("'", "['’]").replace(r"\#\#", r"\#\# ?")
    return pattern.replace("ss", "(?:ss|ß)").replace("σ", "[σς]")  # noqa: RUF001


def _slips(phrases: Iterable[str]) -> str:
    """Each word with a letter drawn out, or with a slip after its first. A wrong last letter makes another word."""
    found = []
    for word in sorted(filter(_may_slip, phrases)):
        found.append("".join(f"{letter}++" for letter in word))
        found += [f"{word[:at]}[a-z]{word[at]}?{word[at + 1 :]}" for at in range(1, len(word) - 1)] + _swaps(word)
        found += [f"{word[:-1]}[a-z]?{word[-1]}", word[:-1]]
    return "|".join(found)


def _may_slip(word: str) -> bool:
    return 3 < len(word) < 6 and word.isalpha() and word < _UNSPACED


def _swaps(word: str) -> list[str]:
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1)]
