"""Making characters, and bringing them in and out of play."""

from typing import Final

from msgspec.structs import replace

from referee.game.outcomes import GmAlerted
from referee.game.ruleset import Turn
from referee.kits.tabletop import events as e
from referee.kits.tabletop import rounds
from referee.kits.tabletop.arguments import Arguments, spelling
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.entries import read_entry, read_sheet
from referee.kits.tabletop.play import WHOLE_PARTY, Play
from referee.kits.tabletop.refusal import Faults, Refusal
from referee.kits.tabletop.sheet import COUNTERS, HP, MAX_HP, Character, Secrecy, Sheet, differences
from referee.kits.tabletop.system import Command, system_of
from referee.log.record import EVERYONE, TO_GM
from referee.reading.names import MAX_NAME

MAX_CHARACTERS: Final = 500
MAX_OF_A_PLAYER: Final = 10  # in play
_NAMELESS: Final = "This character"  # while the rest of a sheet with a bad name is checked
_RESERVED = (*WHOLE_PARTY, "me", "and", "for", "because")


def create(play: Play, words: Arguments) -> None:
    entries, seat = words.after(":"), play.seat
    if play.is_gm:
        player = words.after("for")
        if player is None:
            raise Refusal("for-whom")
        seat = player.need({each.name: number for number, each in enumerate(play.turn.state.seats)}, "player")
        if entries is None and player:
            raise Refusal("missing-colon")
        player.end()
    _from_words(play, words.rest(), seat, entries)


def npc(play: Play, words: Arguments) -> None:
    entries = words.after(":")
    _from_words(play, words.rest(), None, entries)


def make(play: Play, name: str, seat: int | None, sheet: Sheet) -> None:
    """An NPC that is made in private stays unseen until the GM reveals it."""
    with Faults() as faults:
        usable = _NAMELESS
        with faults.noted():
            usable = _new_name(play, name, seat)
        if (own := _own_called(play, name)) and own.name not in play.board.unplayed.names:
            faults.add("already-played", character=own.name)
        _bring_in(play, usable, seat, sheet)


def _bring_in(play: Play, name: str, seat: int | None, sheet: Sheet) -> None:
    secrecy: Secrecy = "open" if seat is not None and play.board.setup.sheets == "open" else "closed"
    if seat is None and play.to != EVERYONE:
        secrecy = "unseen"
    play.turn.emit(e.CharacterCreated(name, seat, secrecy), TO_GM if secrecy == "unseen" else EVERYONE)
    draft = Character(name, seat, secrecy, sheet)
    _write(play, draft, _finished(play, draft))
    if not play.is_gm:
        play.turn.emit(GmAlerted("new-character", name))


def _correct(play: Play, before: Character, sheet: Sheet) -> None:
    """The new sheet takes the place of the old, and is held to the same rules."""
    finished = _finished(play, replace(before, sheet=sheet))
    if not (changes := differences(replace(before, sheet=finished), before.sheet)):
        play.turn.emit(e.SheetShown(before.name), before.readers)
        return
    play.turn.emit(e.SheetCorrected(before.name, tuple(changes)), before.readers)
    _write(play, before, finished)
    play.turn.emit(GmAlerted("corrected-character", before.name))


def _finished(play: Play, draft: Character) -> Sheet:
    if draft.has(COUNTERS, HP) != draft.has(COUNTERS, MAX_HP):  # either stands for both
        full = draft.number(COUNTERS, HP, draft.number(COUNTERS, MAX_HP))
        draft = draft.with_entry(COUNTERS.key, HP, full).with_entry(COUNTERS.key, MAX_HP, full)
    return system_of(play).create(play.for_readers_of(draft), draft)


def _write(play: Play, character: Character, sheet: Sheet) -> None:
    play.turn.emit(e.SheetWritten(character.name, sheet), character.readers)
    system_of(play).created(play.for_readers_of(character), play.board.characters[character.name])


def _own_called(play: Play, name: str) -> Character | None:
    theirs = () if play.is_gm else play.board.of_seat(play.seat)
    return next((each for each in theirs if spelling(each.name) == spelling(name)), None)


def sheet(play: Play, words: Arguments) -> None:
    """One that is not open goes in private to whoever asked, if they may read it."""
    character = words.need(play.known(retired=True), "character") if words else play.own() or play.character()
    if character.secrecy == "open":
        play.tell(e.SheetShown(character.name))
    elif play.is_gm or character.seat == play.seat:
        play.turn.emit(e.SheetShown(character.name), TO_GM if play.is_gm else character.runners)
    else:
        raise Refusal("sheet-closed", character=character.name)


def show_own(turn: Turn[Board], seat: int) -> None:
    for each in turn.board.of_seat(seat):
        turn.emit(e.SheetShown(each.name), each.runners)


def set_entries(play: Play, words: Arguments) -> None:
    name = play.subject(words).name
    words.skip(":")
    given = words.after("because")
    reason = given.rest() if given else ""
    before = play.board.characters[name]
    if not words:
        raise Refusal("missing", what="entry")
    for part in words.parts():
        adds = " +" in str(part)
        entry = read_entry(part, system_of(play).sections(play.board), play.board.characters[name].sheet)
        if not (entry.section.players_set or play.is_gm):
            raise Refusal("gms-to-set", entry=entry.name)
        if adds and entry.section.key == COUNTERS.key:
            raise Refusal("set-not-add")
        play.change(e.EntrySet, name, *entry, reason)
    if play.board.characters[name] == before:
        raise Refusal("no-change")
    system_of(play).entry_set(play.for_readers_of(before), before, reason)


def choose(play: Play, words: Arguments) -> None:
    character = play.controlled(play.named(words))
    if play.seat is None:
        raise Refusal("which-character")
    play.tell(e.CharacterChosen(play.seat, character.name))


def reveal(play: Play, words: Arguments) -> None:
    """First the name, and with "sheet" the sheet too."""
    character = words.need(play.known(), "character")
    secrecy: Secrecy = "open" if words.flag("sheet") else "closed"
    if character.secrecy in (secrecy, "open"):
        raise Refusal("no-change")
    play.announce(e.CharacterRevealed(character.name, secrecy))
    if secrecy == "open":
        play.announce(e.SheetShown(character.name))


def retire(play: Play, words: Arguments) -> None:
    take_out(play, play.controlled(words.need(play.known(), "character")))


def take_out(play: Play, character: Character) -> None:
    play.turn.emit(e.CharacterRetired(character.name), TO_GM if character.secrecy == "unseen" else EVERYONE)
    rounds.go_on(play)


def bring_back(play: Play, words: Arguments) -> None:
    character = words.need({name: each for name, each in play.board.characters.items() if each.retired}, "character")
    play.turn.emit(e.CharacterReturned(character.name), TO_GM if character.secrecy == "unseen" else EVERYONE)


def require_colon(name: str, *, has_one: bool) -> None:
    """Refuse a name that runs on into the entries. A colon further on may belong to one of those."""
    has_numbers = len(name.split()) > 2 and any(char.isdigit() for char in name)
    has_marks = "," in name or "=" in name
    if (has_numbers and has_marks) if has_one else (has_numbers or has_marks):
        raise Refusal("missing-colon")


def _from_words(play: Play, name: str, seat: int | None, entries: Arguments | None) -> None:
    require_colon(name, has_one=entries is not None)
    parts, own = entries.parts() if entries else [], _own_called(play, name)
    with Faults() as faults:
        sheet = read_sheet(parts, system_of(play).sections(play.board), faults)
        if parts and own and own.name in play.board.unplayed.names:
            _correct(play, own, sheet)
        else:
            make(play, name, seat, sheet)


def _new_name(play: Play, written: str, seat: int | None) -> str:
    name = " ".join(written.split())
    if not name:
        raise Refusal("missing", what="name")
    if len(name) > MAX_NAME or not name[0].isalpha() or set(name) & set(',:="/[]{}') or spelling(name) in _RESERVED:
        raise Refusal("bad-name", most=MAX_NAME)
    others = (each.name for number, each in enumerate(play.turn.state.seats) if number != seat)
    if spelling(name) in map(spelling, (*play.board.characters, *others)):
        raise Refusal("name-taken", written=name)
    if len(play.board.characters) >= MAX_CHARACTERS:
        raise Refusal("too-many-characters", most=MAX_CHARACTERS)
    if seat is not None and len(play.board.of_seat(seat)) >= MAX_OF_A_PLAYER:
        raise Refusal("too-many-characters", most=MAX_OF_A_PLAYER)
    return name


COMMANDS = (
    Command("create", create, moves_on=True, lists=True, announces=True),
    Command("sheet", sheet, only_shows=True),
    Command("set", set_entries, lists=True),
    Command("play", choose),
    Command("retire", retire, moves_on=True),
    Command("npc", npc, gm_only=True, lists=True),
    Command("reveal", reveal, gm_only=True),
    Command("return", bring_back, gm_only=True),
)
