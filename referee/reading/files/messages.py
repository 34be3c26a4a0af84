"""Posts to messages: fills in what the file left unsaid, or says what would settle it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timezone
from itertools import pairwise

from referee.errors import RefereeError
from referee.reading.files.thread import Clock, Defaults, Post
from referee.reading.message import INBOX, THREAD, Assumption, Markup, Message
from referee.reading.names import MAX_NAME, account
from referee.reading.times import EitherOrder, NoZone, VagueTime, date_order, read_time
from referee.reading.zones import RepeatedTime, may_have_changed

_SIGNS: dict[Markup, re.Pattern[str]] = {
    "bbcode": re.compile(r"\[/(?:b|v|vote|uv|unvote)\]", re.IGNORECASE),
    "markdown": re.compile(r"\*\*[^\s*][^*\n]{0,200}\*\*|__(?<!\w__)[^\s_][^_\n]{0,200}__\b"),
    "html": re.compile(r"</(?:b|strong|p|div|span|blockquote)>|<br ?/?>", re.IGNORECASE),
}
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f]")
_EXACT = re.compile(r"(?i)\d[:hT]\d\d|\d ?[ap]\.?m|\d{5}|noon")  # and not like "5 minutes ago"
_TIME_OF_DAY = re.compile(r"(?i)\d[:hT]\d\d|\d ?(?:[ap]\.?m|min|мин)|\d{9}|\d{5}[.,]\d|noon|(?:ago|now)$")


def messages_of(posts: Sequence[Post], defaults: Defaults) -> list[Message]:
    """A message for each post, in the same order."""
    markup = _commonest_markup(posts, defaults.markup) if defaults.tell_markup else defaults.markup
    dates = defaults.dates or date_order(post.time for post in posts if isinstance(post.time, str))
    defaults = defaults._replace(dates=dates)
    messages = []
    for post, time in zip(posts, _times(posts, defaults), strict=True):
        author = " ".join(_UNPRINTABLE.sub("", post.author).split())
        if not author or len(author) > MAX_NAME:
            raise mistake(post, f"its author's name must have 1 to {MAX_NAME} characters.")
        channel = post.channel or defaults.channel
        if channel is None:
            raise mistake(post, "nothing says whether this is public. Add --thread or --pm.")
        key = str(post.number) if defaults.counting and post.number is not None else post.id
        written = channel, author, post.text, post.markup or markup
        messages.append(Message(*written, key, time, post.url, post.deleted, assumed=_assumed(post, time, defaults)))
    _check_ids(posts, messages)
    return messages


def for_counting(messages: list[Message]) -> list[Message]:
    """The public posts that still stand, once each."""
    if messages and all(each.channel == INBOX for each in messages):
        raise RefereeError("it holds only private messages, and votes are counted in public posts.")
    unique: dict[object, Message] = {}
    for each in messages:
        if each.channel == THREAD:
            key = (each.id, each.author, each.time) if each.id else id(each)
            unique[key] = each if each.deleted else unique.get(key, each)
    return [each for each in unique.values() if not each.deleted]


def mistake(post: Post, cause: str) -> RefereeError:
    return RefereeError(f"{post.place or f'post {post.id}'}: {cause}")


def _check_ids(posts: Sequence[Post], messages: list[Message]) -> None:
    seen: dict[object, Message] = {}
    for post, message in zip(posts, messages, strict=True):
        first = seen.setdefault((message.channel, post.id), message) if post.id else message
        if first.author != message.author and account(first.author) != account(message.author):
            raise mistake(post, f"#{post.id} is the id of messages from both {first.author} and {message.author}.")


def _commonest_markup(posts: Sequence[Post], usual: Markup) -> Markup:
    texts = [post.text for post in posts if post.markup is None]
    return max(_SIGNS, key=lambda markup: (sum(1 for text in texts if _SIGNS[markup].search(text)), markup == usual))


def _times(posts: Sequence[Post], defaults: Defaults) -> list[datetime | None]:
    times: list[datetime | None] = []
    repeated: dict[int, RepeatedTime] = {}
    for index, post in enumerate(posts):
        try:
            times.append(_time_of(post, defaults))
        except RepeatedTime as error:
            repeated[index] = error
            times.append(None)
        except RefereeError as error:
            raise mistake(post, str(error)) from error
    turn = _where_the_clocks_went_back(posts, repeated)
    for index, twice in repeated.items():
        if turn is None and defaults.repeated_hour is None:
            raise mistake(posts[index], f"{twice} Or give --repeated-hour first or second.")
        later = defaults.repeated_hour == "second" if turn is None else index >= turn
        times[index] = twice.second if later else twice.first
    return times


def _assumed(post: Post, time: datetime | None, defaults: Defaults) -> tuple[Assumption, ...]:
    """With what had to be assumed of its time, which a game tells the GM."""
    if defaults.counting or not time or not isinstance(post.time, str):
        return post.assumed
    if not _EXACT.search(post.time):
        return (*post.assumed, "minute")
    clock = post.clock or Clock()
    try:
        if not defaults.zone_given and clock.offset is None:
            read_time(post.time, None, dates=defaults.dates, saved=time, language=clock.language)
    except RefereeError as error:
        return (*post.assumed, "zone") if isinstance(error, NoZone) else post.assumed
    return post.assumed


def _time_of(post: Post, defaults: Defaults) -> datetime | None:
    if not isinstance(post.time, str):
        return post.time
    if not post.time and (defaults.counting or post.deleted):
        return None
    if not post.time:  # with no time it would be taken as made just now, and no later than the deadline
        raise RefereeError("its time is not where referee looks for it. Save the page in the forum's standard style.")
    if post.clock is None:
        return _time(post.time, defaults)
    try:
        return _time_on_page(post.time, post.clock, defaults)
    except RefereeError:
        if defaults.counting and post.id:  # a count needs only the order, which the forum's ids give
            return None
        raise


def _time_on_page(text: str, clock: Clock, defaults: Defaults) -> datetime | None:
    if clock.strange_zone and not defaults.zone_given:
        raise RefereeError(f'the page says that its times are in "{clock.strange_zone}". Name that zone with --zone.')
    now = None
    with suppress(RefereeError):  # only "Today" needs it, and that then asks for --saved
        now = read_time(clock.now, defaults.zone, dates=defaults.dates, language=clock.language) if clock.now else None
    defaults = defaults._replace(saved=defaults.saved or now)
    # A zone that agrees with the page is better than the page's offset, as it knows when the clocks change.
    if now is None or clock.offset is None or clock.offset == now.astimezone(defaults.zone or UTC).utcoffset():
        return _time(text, defaults, clock.language)
    offset = timezone(clock.offset)
    moment = _time(f"{text} {offset}", defaults, clock.language)
    if moment and not defaults.zone_given and may_have_changed(clock.offset, now, moment):
        raise RefereeError(
            f'the page was on {offset} when it was saved, but the clocks may have changed since "{text}". '
            "Name the forum's zone with --zone."
        )
    return moment


def _time(text: str, defaults: Defaults, language: str = "") -> datetime | None:
    try:
        moment = read_time(text, defaults.zone, dates=defaults.dates, saved=defaults.saved, language=language)
    except EitherOrder as error:
        raise RefereeError(f"{error} Or give --dates dmy or --dates mdy.") from error
    except VagueTime as error:
        if defaults.counting:
            return None
        fix = "give --saved with the time that you copied it" if defaults.saved is None else "save the page as HTML"
        raise RefereeError(f"{error} Or {fix}.") from error
    if not defaults.counting and not _TIME_OF_DAY.search(text):
        raise RefereeError(f'"{text}" has no time of day, and deadlines need one. Add it, or save the page as HTML.')
    return moment


def _where_the_clocks_went_back(posts: Sequence[Post], repeated: dict[int, RepeatedTime]) -> int | None:
    """In numbered posts, the one step back in time shows which came before the change and which after."""
    ids = [posts[index].id or "" for index in repeated]
    if not all(one.isdecimal() and (len(one), one) < (len(other), other) for one, other in pairwise(ids)):
        return None
    steps = [index for before, index in pairwise(repeated) if repeated[index].first < repeated[before].first]
    return steps[0] if len(steps) == 1 else None
