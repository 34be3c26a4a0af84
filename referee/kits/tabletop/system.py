"""What a rule system adds to the kit. Each method's default is what a system with no such rule does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

import msgspec

from referee.game.outcomes import Outcome
from referee.game.state import State
from referee.kits.tabletop import phrases
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.sheet import COUNTERS, INVENTORY, NOTES, Character, Section, Sheet
from referee.kits.tabletop.sheet_form import Part, Sketch, without_full_maximum
from referee.log.record import Viewer
from referee.reading.commands import Said
from referee.reading.tables import Table

Spotlight = Literal["begins", "goes-on", "ends", ""]


@dataclass(frozen=True)
class Command:
    """Its example and its help are under `[commands.VERB]` in the wording."""

    verb: str
    run: Callable[[Play, Arguments], object]  # words that it leaves are refused
    gm_only: bool = False
    rolls: bool = False  # the GM can ask it of the whole group
    wraps: bool = False  # it takes the rest of its line, other commands and all
    lists: bool = False  # after a comma or a colon, it goes on to the next line
    private: bool = False  # from a form or the command line, it counts as sent by PM
    only_shows: bool = False  # it changes nothing
    moves_on: bool = False  # it may end a turn or a phase
    aliases: tuple[str, ...] = ()
    announces: bool = False  # its words are meant for the table, and so are posted even if it comes by PM
    takes_turn: bool = False  # like an attack, it is refused out of turn and at 0 hit points
    takes_advantage: bool = False  # it reads that word itself, so the reader need not ask about it
    reacts: bool = False  # like a save, it is a roll that is never out of turn

    @property
    def may_be_default(self) -> bool:
        return not (self.gm_only or self.wraps or self.private or self.moves_on)

    def in_place_of(self, other: "Command") -> "Command":
        """The verb is still typed as it was, and may still do whatever it did."""
        return replace(
            self,
            wraps=self.wraps or other.wraps,
            lists=self.lists or other.lists,
            private=self.private or other.private,
            moves_on=self.moves_on or other.moves_on,
            announces=self.announces or other.announces,
            aliases=tuple(dict.fromkeys((*other.aliases, *self.aliases))),
        )


class NoHouseRules(msgspec.Struct, frozen=True):
    pass


class System:
    """Every method is pure, and a `Refusal` takes back all that its command has done."""

    # The kit's `COMMON`, and then its own, which take the place of any with the same verb.
    commands: Sequence[Command] = ()
    phases: ClassVar[Mapping[str, str]] = {}  # its own kinds that have a deadline, each with its default length
    house_rules: ClassVar[type[msgspec.Struct]] = NoHouseRules
    description: ClassVar[type[msgspec.Struct] | None] = None  # of a game file's [system], if it takes one
    sheet_labels: ClassVar[Mapping[str, str]] = {}  # more words that head a section in a post, each with its key
    scores: ClassVar[Sequence[str]] = ()  # names whose own number is never added to dice, since they give a modifier
    first_scene: ClassVar[Any] = None
    # Patterns of what the GM sets in an asked roll. Each that a typed answer leaves out is put into it.
    asked_terms: ClassVar[Sequence[str]] = (phrases.TARGET,)

    def read_house_rules(self, table: Table) -> msgspec.Struct:
        table.allow(self.house_rules.__struct_fields__)
        return table.fill(self.house_rules)

    def read_description(self, table: Table) -> msgspec.Struct:
        raise NotImplementedError

    def as_described(self, description: Any) -> "System":
        """With the commands of one campaign, whose `[system]` may add some."""
        return self

    def unfolded(self, text: str) -> str:
        """A message, with any command of its own that people write as a list put on one line."""
        return text

    def in_own_words(self, verb: str, text: str) -> str:
        """The words of a command, with any other names for things put as the command takes them."""
        return text

    def is_shorthand(self, board: Board, words: str) -> bool:
        """Whether its own `/create` takes these words for an entry, though they name no section or entry."""
        return False

    # Sheets

    def sections(self, board: Board) -> Sequence[Section]:
        """In the order of the printed sheet. A name typed with no word belongs to the first section that has it."""
        return COUNTERS, INVENTORY, NOTES

    def create(self, play: Play, draft: Character) -> Sheet:
        """Check a new character against the rules, and fill in what follows from them. Its sheet is not yet written."""
        return draft.sheet

    def created(self, play: Play, character: Character) -> None:
        """Anything to tell once the sheet is written, such as points left unspent."""

    def entry_set(self, play: Play, before: Character, reason: str) -> None:
        """`/set` has changed this sheet. Refuse that, or change what follows from it."""

    def derived(self, board: Board, character: Character) -> Sheet:
        """Sections that are worked out, not kept. They are printed, and `/roll` can use their numbers."""
        return {}

    def most(self, board: Board, character: Character, counter: str) -> int | None:
        """Where `/award` stops, if the rules work that out. With None, it stops at any "max" on the sheet."""
        return None

    # The form in which a player makes a character

    def form(self, board: Board, character: Character) -> Sequence[Part]:
        """All that a player may write. The character is blank, unless they are correcting it."""
        return [Part.whole(section) for section in self.sections(board)]

    def sketch(self, board: Board, draft: Character) -> Sketch:
        """For a form that is being filled in, so it must refuse nothing."""
        return Sketch(draft)

    def as_written(self, board: Board, character: Character) -> Character:
        """Without what `create` has filled in, for the form that corrects it."""
        return without_full_maximum(character)

    # Rolls

    def rolled_for(self, play: Play, said: Said) -> str:
        """What a roll is of, however it is worded, so that it can answer a request. Empty to go by its words."""
        return ""

    # Rounds

    def round_began(self, play: Play) -> None:
        """Before anyone's turn."""

    def turn_began(self, play: Play, character: Character) -> None:
        """Where all act at once, each one's turn begins with the round."""

    def rounds_ended(self, play: Play) -> None:
        """The game is about to go back to free play."""

    # The scene: its own state, and its own phases

    def evolve(self, board: Board, event: Outcome) -> Any:
        """The scene after any outcome, which the rest of the board has already taken in. It never runs a rule."""
        return board.scene

    def view(self, board: Board, viewer: Viewer) -> Any:
        """All of the scene that this viewer may know, and no more."""
        return None

    def awaited(self, state: State[Board]) -> Sequence[str]:
        """The characters that one of its own phases waits for. Everyone is shown this."""
        return ()

    def blind_since(self, board: Board) -> tuple[type[Outcome], ...]:
        """While the GM owes a secret move: the players' private messages are folded since the latest of these."""
        return ()

    def spotlight(self, news: Sequence[Outcome]) -> Spotlight:
        """What a post with these outcomes does to the run of posts that each player's page shows."""
        return ""

    def go_on(self, play: Play) -> None:
        """After each command and each deadline, in public: do whatever has now fallen due. It must refuse nothing."""

    def close(self, play: Play) -> None:
        """The deadline of one of its own phases has passed. It, or `go_on`, must open another or call `free_play`."""
        raise NotImplementedError


def system_of(play: Play) -> System:
    system: System = getattr(play.turn.rules, "system")  # noqa: B009 - only a campaign's ruleset has one
    return system.as_described(play.board.setup.system)
