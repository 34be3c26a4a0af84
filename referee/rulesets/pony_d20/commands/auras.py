"""Auras: where they lie, who and what is inside, and the points that they deliver."""

from typing import Final, NamedTuple

from referee.kits.tabletop.api import EVERYONE, MAX_NAME, TO_GM, Arguments, Command, Outcome, Play, Refusal, proper_name
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import points
from referee.rulesets.pony_d20.scene import Aura, place_of, scene_of
from referee.rulesets.pony_d20.sections import SIDES

MAX_AURAS: Final = 100
MAX_OBJECTS: Final = 50  # in one aura
_OBJECT = ("object", "item")


class Occupant(NamedTuple):
    name: str
    is_object: bool


def aura(play: Play, words: Arguments) -> None:
    """One that is laid in private is hidden, until it is laid again in the thread."""
    settings = words.after(":")
    if settings is None:
        raise Refusal("how-to-lay-an-aura")
    written, reason = _name(words), settings.reason()
    place = proper_name(written, _auras(play)) or written
    if settings.skip("none", "off", "gone"):
        settings.end()
        place = _place(play, Arguments.of(f'"{place}"'))
        _tell(play, place, e.AuraLifted(place, reason))
        return
    rating = settings.maybe_number(1, 3) or settings.last_number(1, 3)
    kind = settings.take(SIDES)
    if kind is None or rating is None:
        raise Refusal("how-to-lay-an-aura")
    settings.end()
    _lay(play, e.AuraLaid(place, kind, rating, play.to != EVERYONE, reason))


def _lay(play: Play, laid: e.AuraLaid) -> None:
    """It takes the place of any that was there. With a new kind, every stay begins afresh."""
    old = _auras(play).get(laid.place)
    if old is None and len(_auras(play)) >= MAX_AURAS:
        raise Refusal("too-many-auras", most=MAX_AURAS)
    if old and laid.hidden and not old.hidden:
        raise Refusal("aura-is-known", place=laid.place)
    if old and (old.kind, old.rating, old.hidden) == (laid.kind, laid.rating, laid.hidden):
        raise Refusal("no-change")
    play.turn.emit(laid, TO_GM if laid.hidden else EVERYONE)
    for name in old.stays if old and old.kind != laid.kind else ():
        play.turn.emit(e.AuraStayCounted(laid.place, name, 0))


def enter(play: Play, words: Arguments) -> None:
    """A character or object is in one place at a time. The stay of one who is inside already goes on."""
    place = _place(play, words)
    words.skip(":")
    coming = [each for each in _who_and_what(play, words) if _where(play, each) != place]
    if not coming:
        raise Refusal("no-change")
    for each in coming:
        _go_out(play, each)
        if each.is_object and len(_auras(play)[place].objects) >= MAX_OBJECTS:
            raise Refusal("too-many-objects", most=MAX_OBJECTS)
        _tell(play, place, e.AuraEntered(place, *each), each)


def leave(play: Play, words: Arguments) -> None:
    going = _who_and_what(play, words)
    if not any(_where(play, each) for each in going):
        raise Refusal("in-no-aura", written=going[0].name)
    for each in going:
        if each.is_object and not _where(play, each):
            raise Refusal("in-no-aura", written=each.name)
        _go_out(play, each)


def _go_out(play: Play, occupant: Occupant) -> None:
    if place := _where(play, occupant):
        _tell(play, place, e.AuraLeft(place, *occupant), occupant)


def interval(play: Play, words: Arguments) -> None:
    """In one aura, or in all of them."""
    named = words.take({place: place for place in _auras(play)})
    reason = words.reason()
    if not _auras(play):
        raise Refusal("no-auras")
    for place in [named or _place(play, words)] if named or words else list(_auras(play)):
        _tell(play, place, e.AuraIntervalPassed(place, reason))
        here = _auras(play)[place]
        for name, delivered in here.stays.items():
            if delivered < here.rating:
                play.turn.emit(e.AuraStayCounted(place, name, delivered + 1))
                points.receive(play, e.AuraPointReceived, name, here.kind, 1, "" if here.hidden else place)


def _auras(play: Play) -> dict[str, Aura]:
    return scene_of(play.board).auras


def _place(play: Play, words: Arguments) -> str:
    if not _auras(play):
        raise Refusal("no-auras")
    return words.one_of(_auras(play), "aura")


def _name(words: Arguments) -> str:
    if not (name := words.rest().strip()):
        raise Refusal("missing", what="name")
    if len(name) > MAX_NAME or not name[0].isalnum() or set(name) & set(',:="'):
        raise Refusal("bad-name", most=MAX_NAME)
    return name


def _who_and_what(play: Play, words: Arguments) -> list[Occupant]:
    found = []
    objects = dict.fromkeys(name for each in _auras(play).values() for name in each.objects)
    for part in words.parts() or [words]:
        part.skip("and")
        if part.skip(*_OBJECT):
            written = _name(part)
            objects.setdefault(name := proper_name(written, objects) or written)
            found.append(Occupant(name, is_object=True))
        else:
            found += (Occupant(each.name, is_object=False) for each in play.several(part))
            part.end()
    return list(dict.fromkeys(found))


def _where(play: Play, occupant: Occupant) -> str | None:
    if occupant.is_object:
        return next((place for place, each in _auras(play).items() if occupant.name in each.objects), None)
    return place_of(play.board, occupant.name)


def _tell(play: Play, place: str, event: Outcome, of: Occupant | None = None) -> None:
    is_unseen = of and not of.is_object and play.board.characters[of.name].secrecy == "unseen"
    play.turn.emit(event, TO_GM if is_unseen or _auras(play)[place].hidden else EVERYONE)


COMMANDS = (
    Command("aura", aura, gm_only=True),
    Command("enter", enter, gm_only=True),
    Command("leave", leave, gm_only=True),
    Command("interval", interval, gm_only=True),
)
