"""Who is playing, from what the GM says, what the file says and who posts."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from referee.errors import RefereeError, nearest
from referee.reading.message import Message
from referee.reading.names import Roster, account, letters, one_slip
from referee.reading.vocabulary import USUAL, Vocabulary
from referee.reading.votes import read_ballot

MAX_PLAYERS = 500


class Brief(NamedTuple):
    """What the GM says about a thread."""

    players: Sequence[str] = ()
    gms: Sequence[str] = ()
    dead: Sequence[str] = ()
    replacements: Sequence[tuple[str, str]] = ()  # who left, and who took the seat
    aliases: Sequence[tuple[str, str]] = ()  # a nickname, and whose it is
    first: str | None = None  # the posts that the count runs from and to
    last: str | None = None
    majority: bool = True  # a majority ends the day
    needs_bold: bool = True
    vocabulary: Vocabulary = USUAL

    @property
    def names(self) -> list[str]:
        return [*self.players, *self.gms, *self.dead, *(name for pair in self.replacements for name in pair)]


class Lineup(NamedTuple):
    names: list[str]  # by seat: the living, then the dead and the GMs, who can be named but not voted for
    living: range
    roster: Roster
    seat_of: dict[str, int]  # by author, as the file spells it
    gm_seats: range
    inferred: bool  # the players are only those who posted
    gm_inferred: bool
    misspelt: dict[str, str]  # an author, and the listed name that it was taken for


def line_up(brief: Brief, listed: Sequence[Sequence[str]], messages: Sequence[Message], start: int) -> Lineup:
    """`listed` is the file's own list of seats, and `start` the place of the day's first post."""
    posted = {each.author: place for place, each in enumerate(messages)}  # and where each last did
    seats = _typed(brief.players, listed) or _one_seat_each(listed)
    inferred = not seats
    misspelt = _misspelt(seats, list(posted), brief)
    gms = brief.gms or _likely_gm(messages, seats, brief, misspelt)
    if inferred:
        seats = [[name] for name in {account(each.author): each.author for each in messages[start:]}.values()]
    for left, came in brief.replacements:
        _hand_over(seats, left, came, inferred)
    dead = [_take_out(seats, name) for name in brief.dead]
    running = [_take_out(seats, name) for name in gms]
    _check(seats)
    everyone = [*seats, *dead, *running]
    holders = {account(name): seat for seat, names in enumerate(everyone) for name in names}
    return Lineup(
        names=[names[-1] for names in everyone],
        living=range(len(seats)),
        roster=_roster(everyone, {account(name): place for name, place in posted.items()}, brief.aliases),
        seat_of={name: holders[key] for name in posted if (key := account(misspelt.get(name, name))) in holders},
        gm_seats=range(len(seats) + len(dead), len(everyone)),
        inferred=inferred,
        gm_inferred=bool(gms) and not brief.gms,
        misspelt=misspelt,
    )


def _typed(players: Sequence[str], listed: Sequence[Sequence[str]]) -> list[list[str]]:
    """The players that the GM named, each with whatever other names the file gives the seat."""
    known = {account(name): names for names in listed for name in names} if players else {}
    return [
        [*(each for each in known.get(account(name), ()) if account(each) != account(name)), name] for name in players
    ]


def _one_seat_each(listed: Sequence[Sequence[str]]) -> list[list[str]]:
    """Someone who held two seats in the course of a game is kept in the one where they are listed earliest."""
    places = sorted((place, seat, name) for seat, names in enumerate(listed) for place, name in enumerate(names))
    home = {account(name): seat for _, seat, name in reversed(places)}
    seats = ([name for name in names if home[account(name)] == seat] for seat, names in enumerate(listed))
    return [names for names in seats if names]


def _named(seats: list[list[str]], brief: Brief) -> set[str]:
    return {account(name) for names in (*seats, brief.names) for name in names}


def _misspelt(seats: list[list[str]], authors: list[str], brief: Brief) -> dict[str, str]:
    """An author who is not on the list, but is a slip away from a name that is and has never posted."""
    known, heard = _named(seats, brief), set(map(account, authors))
    silent = [name for names in seats for name in names if account(name) not in heard]
    strangers = [author for author in authors if account(author) not in known]
    found = {author: [name for name in silent if one_slip(letters(author), letters(name))] for author in strangers}
    return {author: names[0] for author, names in found.items() if len(names) == 1}


def _likely_gm(
    messages: Sequence[Message], seats: list[list[str]], brief: Brief, misspelt: dict[str, str]
) -> list[str]:
    """The busiest author who is no player. With no list of players, whoever started the thread."""
    if not seats:
        return (
            [messages[0].author]
            if messages and messages[0].id in ("0", "1") and _opens_thread(messages[0], brief)
            else []
        )
    known = _named(seats, brief)
    busiest = (author for author, _ in Counter([each.author for each in messages]).most_common())
    return next(([author] for author in busiest if account(author) not in known and author not in misspelt), [])


def _opens_thread(message: Message, brief: Brief) -> bool:
    """A paste that starts with a short post that votes starts in the middle of a game."""
    return len(message.text) > 500 or not read_ballot(
        message.text, message.markup, Roster([]), (), None, brief.vocabulary
    )


def _seat(seats: list[list[str]], name: str) -> int | None:
    return next((seat for seat, names in enumerate(seats) if account(name) in map(account, names)), None)


def _hand_over(seats: list[list[str]], left: str, came: str, inferred: bool) -> None:
    old, new = _seat(seats, left), _seat(seats, came)
    if old is None and new is None and not inferred:
        raise RefereeError(f'Neither "{left}" nor "{came}" is a player. {_nearest(left, seats)}')
    if old is None or old != new:
        names = [*([left] if old is None else seats[old]), *([came] if new is None else seats[new])]
        seats[:] = [*(each for seat, each in enumerate(seats) if seat not in (old, new)), names]


def _take_out(seats: list[list[str]], name: str) -> list[str]:
    seat = _seat(seats, name)
    return [name] if seat is None else seats.pop(seat)


def _check(seats: list[list[str]]) -> None:
    if not seats:
        raise RefereeError("No one is playing. Name the living with --players.")
    if len(seats) > MAX_PLAYERS:
        raise RefereeError(f"There are {len(seats)} players, and the limit is {MAX_PLAYERS}. Use --players.")
    held = Counter(account(names[-1]) for names in seats)
    if twice := next((names[-1] for names in seats if held[account(names[-1])] > 1), None):
        raise RefereeError(f'"{twice}" is listed as a player twice.')


def _roster(seats: list[list[str]], last_posts: dict[str, int], aliases: Sequence[tuple[str, str]]) -> Roster:
    """A file may list holders who come later in the game, so a seat's present holder is the last to have posted."""
    seats = [sorted(names, key=lambda name: last_posts.get(account(name), -1))[::-1] for names in seats]
    for alias, name in aliases:
        seat, taken = _seat(seats, name), _seat(seats, alias)
        if seat is None:
            raise RefereeError(f'"{name}" is not a player, so "{alias}" cannot stand for them. {_nearest(name, seats)}')
        if taken not in (None, seat):
            raise RefereeError(f'"{alias}" already names another player.')
        seats[seat].append(alias)
    return Roster(seats)


def _nearest(name: str, seats: list[list[str]]) -> str:
    return nearest(name, (each for names in seats for each in names))
