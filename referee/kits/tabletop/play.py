"""One command being carried out: who gave it, for which character, who sees the result, and whence its dice."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Final

from referee.dice.notation import Expression, parse
from referee.dice.roller import Roll, roll
from referee.game.outcomes import Outcome
from referee.game.ruleset import Turn
from referee.kits.tabletop import chapters
from referee.kits.tabletop import events as e
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import MAX_ENTRIES, Character, Section, Value
from referee.kits.tabletop.typed_words import words_in
from referee.kits.tabletop.ways import FATE_DICE, Way
from referee.log.record import EVERYONE, TO_GM, Audience

MAX_DICE: Final = 3_000  # in one message
WHOLE_PARTY: Final = ("everyone", "everypony", "everybody", "all", "party")


@dataclass(frozen=True)
class Play:
    turn: Turn[Board]
    author: str
    seat: int | None  # None for the GM
    to: Audience  # who sees the result
    back: Audience  # who is told if it is refused
    cause: str  # of its dice: the post and the command's place in it, never its words
    on_gms_word: bool
    acting: str | None = None  # the character that it is for, if one was named
    may_refuse: bool = True
    discreet: bool = False  # its words are for its author and the GM alone
    hidden: bool = False  # and so is its result, since it stood where the forum hides it
    by_pm: bool = False  # its author's own words are private, but not the names that the game already has
    withheld: frozenset[str] = frozenset()  # such words, which no reason on a sheet may hold
    asked: bool = False  # it answers a roll that the GM asked for
    ways: tuple[Way, ...] = ()
    _parts: Counter[str] = field(default_factory=Counter)

    @property
    def board(self) -> Board:
        return self.turn.board

    @property
    def is_gm(self) -> bool:
        return self.seat is None

    @property
    def privately(self) -> Audience:
        """Its author alone."""
        return TO_GM if self.seat is None else (self.seat,)

    def discreetly(self) -> "Play":
        return replace(self, back=self.privately, discreet=True)

    def in_hiding(self) -> "Play":
        return replace(self.discreetly(), to=self.privately, hidden=True)

    def as_character(self, name: str) -> "Play":
        """The same command, done for one of several characters. Each has dice of its own."""
        return replace(self, acting=name, cause=f"{self.cause}/{name}")

    def afresh(self) -> "Play":
        """For a trial, whose rolls must not count as the command's first."""
        return replace(self, _parts=Counter())

    def with_way(self, way: Way) -> "Play":
        return replace(self, ways=(*self.ways, way))

    def in_public(self) -> "Play":
        return replace(self, to=EVERYONE)

    def unasked(self) -> "Play":
        """For what has fallen due. It is no one's command, so the limit on a message's dice must not stop it."""
        return replace(self, to=EVERYONE, may_refuse=False)

    def for_readers_of(self, character: Character) -> "Play":
        """For work on a sheet: what it tells goes to just those who may read that."""
        return replace(self, acting=character.name, to=character.readers)

    # Outcomes

    def tell(self, event: Outcome) -> None:
        """To the thread, to the sender of a PM, or after /secret to the GM alone."""
        self.turn.emit(event, self.to)

    def announce(self, event: Outcome) -> None:
        """To everyone, wherever the command was given."""
        self.turn.emit(event, EVERYONE)

    def change(
        self, kind: e.Change, who: str, section: Section, name: str, value: Value | None, reason: str = ""
    ) -> None:
        """Write on a sheet. Whoever may read the sheet sees the change, even if the command was secret."""
        character = self.board.characters[who]
        was = character.entries(section).get(name)
        if value == was:
            return
        if was is None and len(character.entries(section)) >= MAX_ENTRIES:
            raise Refusal("section-full", most=MAX_ENTRIES)
        if section.kind is int and isinstance(value, int) and not section.least <= value <= section.most:
            raise Refusal("out-of-range", written=value, least=section.least, most=section.most)
        self.turn.emit(kind(who, section.key, name, was, value, self.reason_on(character, reason)), character.readers)

    def reason_on(self, character: Character, reason: str) -> str:
        """As it may be written on that sheet: not at all, if its readers were not to see the command."""
        is_private = self.discreet or not self.withheld.isdisjoint(words_in(reason))
        return "" if is_private and character.readers not in (TO_GM, self.privately) else reason

    def add(self, kind: e.Change, who: str, section: Section, name: str, amount: int, reason: str = "") -> None:
        if amount:
            self.change(kind, who, section, name, self.board.characters[who].number(section, name) + amount, reason)

    # Dice

    def draw(self, dice: Expression | str, part: str = "roll") -> Roll:
        """Roll for a `Rolled` event of the caller's own.

        `part` names one roll of several, such as "damage", so that a correction to another leaves its dice alone.
        """
        cause = f"{self.cause}/{part}"
        self._parts[cause] += 1
        again = f"{self._parts[cause]}" if self._parts[cause] > 1 else ""
        drawn = sum(len(fact.event.dice) for fact in self.turn.facts if isinstance(fact.event, chapters.DiceDrawn))
        if self.may_refuse and drawn > MAX_DICE:
            raise Refusal("too-many-dice", most=MAX_DICE)
        with chapters.dice(self.turn, f"{cause}{again}", on_gms_word=self.on_gms_word) as die:
            return roll(parse(dice, fate=FATE_DICE in self.ways) if isinstance(dice, str) else dice, die)

    def roll(self, dice: Expression | str, label: str = "", part: str = "roll") -> Roll:
        result = self.draw(dice, part)
        character = self.own()
        self.tell(e.DiceRolled(self.allowed(character).name if character else self.author, result, label))
        return result

    def amount(self, words: Arguments, label: str = "") -> int:
        """The number that comes next, or the total of the dice that do. It is never below 0."""
        if (number := words.maybe_number(0)) is not None:
            return number
        if not words:
            raise Refusal("missing", what="amount")
        dice, modifier = words.word(), words.modifier()
        return max(self.roll(f"{dice}{modifier:+}" if modifier else dice, label, "amount").total, 0)

    # Characters

    def own(self) -> Character | None:
        """The one that was named with /as; or else a player's choice, whoever's turn it is, or their first."""
        if self.acting:
            return self.board.characters[self.acting]
        if self.seat is None:
            return None
        theirs = self.board.of_seat(self.seat)
        chosen = self.board.chosen.get(self.seat)
        return min(theirs, key=lambda each: (not self.board.is_turn_of(each.name), each.name != chosen), default=None)

    def character(self) -> Character:
        """The one that the command is for, as its sheet stands now."""
        if (found := self.own()) is None:
            raise Refusal("which-character" if self.is_gm else "no-character")
        return self.allowed(found)

    def known(self, *, retired: bool = False) -> dict[str, Character]:
        """Those that the author may name. A player's name stands for their character, if they have just one."""
        everyone = self.board.characters.values() if retired else self.board.in_play
        seen = {each.name: each for each in everyone if self.is_gm or each.secrecy != "unseen"}
        held = ((seat.name, self.board.of_seat(number)) for number, seat in enumerate(self.turn.state.seats))
        return {**{name: theirs[0] for name, theirs in held if len(theirs) == 1}, **seen}

    def named(self, words: Arguments) -> Character:
        """Any character, whose name comes next."""
        return self.allowed(words.need(self.known(), "character"))

    def several(self, words: Arguments) -> list[Character]:
        """The names that come next, with commas between; or "everyone" for the players' characters."""
        if words.skip(*WHOLE_PARTY):
            if not self.board.party:
                raise Refusal("no-party")
            return self.board.party
        found = [self.named(words)]
        while words.skip(",", "and", "&"):
            words.skip("and")
            found.append(self.named(words))
        return list({each.name: each for each in found}.values())

    def subject(self, words: Arguments) -> Character:
        """The author's own character, or one that they name next and may act for."""
        found = words.take(self.known())
        if found is None and self.is_gm and not self.acting:
            return self.named(words)
        return self.controlled(found) if found else self.character()

    def controlled(self, character: Character) -> Character:
        if not self.is_gm and character.seat != self.seat:
            raise Refusal("not-yours", character=character.name)
        return self.allowed(character)

    def allowed(self, character: Character) -> Character:
        """A slip of the GM's must not bring an unseen character into the thread."""
        if character.secrecy == "unseen" and self.to == EVERYONE:
            raise Refusal("unseen", character=character.name)
        return character

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("gm-only")

    def require_witness(self) -> None:
        """For a roll that takes effect by itself. By PM, a player could try it until it went well."""
        if self.to not in (EVERYONE, TO_GM) and not self.hidden:  # the GM is sent a copy of a hidden one
            raise Refusal("needs-a-witness")

    def is_kept_from_readers(self, character: Character) -> bool:
        """Whether some who read this sheet do not see the result, so that a change to it must not say why."""
        return self.to not in (EVERYONE, character.readers)

    def is_secret_from_readers(self, character: Character) -> bool:
        """Whether the result was kept from them on purpose, so that no mark on the sheet may tell how it went."""
        return (self.to == TO_GM or self.hidden) and self.is_kept_from_readers(character)


def names_of(characters: Iterable[Character]) -> tuple[str, ...]:
    return tuple(each.name for each in characters)
