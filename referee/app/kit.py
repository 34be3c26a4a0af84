"""The one interface through which shared code reaches a kit. As it stands, it serves a ruleset that has no kit."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.app.folding import NOTHING, Folded
from referee.errors import RefereeError
from referee.game.outbox import LetterLocated
from referee.game.outcomes import Outcome
from referee.game.ruleset import Ruleset
from referee.game.settings import Settings
from referee.reading.message import Message
from referee.reading.tables import Table

if TYPE_CHECKING:  # a kit loads each of these only when it is asked for, so that other commands start fast
    import click

    from referee.app.read_model import ReadModel
    from referee.app.receipt import Receipt
    from referee.audit.report import Report
    from referee.audit.why import Why
    from referee.game.state import State
    from referee.web.kit_pages import KitPages

# The module of each kit's tools, which has its `KIT`.
KITS = ("referee.kits.hidden_role.tools", "referee.kits.tabletop.tools")


class Silence(NamedTuple):
    """A time in which someone may not post. It starts only once the thread has been told of it."""

    matter: str  # the inbox's word for a post that breaks it
    news: int  # the position of the outcome that began it
    seat: int | None = None  # None for everyone but the GMs
    until: datetime | None = None


class Quota(NamedTuple):
    """How often each of some seats is to post in one stretch of the game."""

    day: int
    seats: tuple[int, ...]
    least: int
    most: int  # 0 for no cap
    since: datetime
    until: datetime | None = None
    closing: int | None = None  # the position of the outcome that ended it


class Kit:
    name = "plain"  # of its folder in templates/web/console
    news: tuple[type[Outcome], ...] = ()  # what players must learn from its post, and from no page before that
    secret_moves: tuple[type[Outcome], ...] = ()  # what comes only of a PM, and would be a leak in a post
    has_private_replay = False  # its replay can show private messages and letters, if the GM chooses
    is_open_ended = False  # play goes on post by post, in phases that may last for months, and no one need win

    def asks_within_phase(self, event: Outcome) -> bool:
        """Whether it only asks a player for something that is of no use once the phase has closed."""
        return False

    def warnings(self, settings: Settings, players: int) -> list[str]:
        """What is wrong with starting this set-up with that many players, if anything is."""
        return []

    def ready_setup(self, rules: Ruleset[Any], name: str) -> object:
        """The well-known set-up of that name, for the template of a first game file."""
        raise RefereeError(f'The ruleset "{rules.name}" has no ready set-ups.')

    def choices(self, settings: Settings) -> dict[str, Any]:
        """What the GM has chosen of the ruleset's own settings, as plain data under the names that a game file uses."""
        return settings.setup

    def revised(self, old: Settings, file: Table, read: Callable[[Table], Settings]) -> Settings:
        """What `read` makes of a game file. Any of the ruleset's own settings that it leaves out stays as it was."""
        return read(file)

    def is_out(self, model: "ReadModel", seat: int) -> bool:
        """Whether the seat can take no more part in the game."""
        return False

    def check_undo(self, before: "State[Any]", after: "State[Any]", receipt: "Receipt") -> None:
        """Raise `RefereeError` to refuse an undo, even if the GM insists."""

    def ruling(self, message: Message, text: str) -> str:
        """What the message is to count as, when the GM rules that it said `text`."""
        return text

    def ever_bans_talk(self, settings: Settings) -> bool:
        """Whether a game with these settings has times in which no player may post."""
        return False

    def bans_talk(self, model: "ReadModel") -> bool:
        """Whether no player may post just now, so that the thread is best kept locked."""
        return False

    def silences(self, model: "ReadModel") -> Iterable[Silence]:
        """Each time so far in which someone was not to post. The GM is told of any post that falls in one."""
        return ()

    def quotas(self, model: "ReadModel") -> Iterable[Quota]:
        """Each limit on posting so far. The GM and the player are told of one that is not kept."""
        return ()

    def index(self, model: "ReadModel", posts: Mapping[int, LetterLocated]) -> Sequence[Any]:
        """What the first post links to. `posts` has each report that has been seen in the thread, by its step."""
        return ()

    def folded(self, model: "ReadModel") -> Folded:
        return NOTHING

    def why(self, model: "ReadModel") -> "Why | None":
        """Its own account of causes, if it knows more than the log's own links say."""
        return None

    def finished_page(self, model: "ReadModel", report: "Report") -> str:
        """A finished game as one web page."""
        raise RefereeError("Only a hidden-role game or a campaign has a page.")

    def pages(self) -> "KitPages | None":
        """Its parts of the console."""
        return None

    def commands(self) -> "Iterable[click.Command]":
        """Its own commands of the command line."""
        return []


def kit_of(rules: Ruleset[Any]) -> Kit:
    return _load(rules.kit) if rules.kit else Kit()


def kits() -> Iterator[Kit]:
    """Each is loaded when it is reached, so that a search which ends early starts fast."""
    return map(_load, KITS)


def _load(module: str) -> Kit:
    kit: Kit = import_module(module).KIT
    return kit
