"""All of the kit but its rules: tally, simulate, rehearse, cards, its pages and its explanations."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from referee.app.kit import Kit, Quota, Silence
from referee.game.outbox import LetterLocated
from referee.game.outcomes import MessageRefused, Outcome
from referee.game.ruleset import Ruleset
from referee.game.settings import Settings
from referee.kits.hidden_role.events import OrderGiven, RemovalAnnounced, TextWritten, VoterAsked
from referee.reading.tables import Table

if TYPE_CHECKING:
    import click

    from referee.app.read_model import ReadModel
    from referee.audit.report import Report
    from referee.audit.why import Why
    from referee.web.kit_pages import KitPages


class HiddenRoleKit(Kit):
    name = "hidden-role"
    news = (RemovalAnnounced,)
    secret_moves = (OrderGiven, TextWritten)
    has_private_replay = True

    def warnings(self, settings: Settings, players: int) -> list[str]:
        from referee.kits.hidden_role.tools.simulation import warnings

        return warnings(settings, players)

    def ready_setup(self, rules: Ruleset[Any], name: str) -> object:
        from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
        from referee.kits.hidden_role.tools.ready_setups import named

        assert isinstance(rules, HiddenRoleRuleset)
        return named(rules, name)

    def choices(self, settings: Settings) -> dict[str, Any]:
        from referee.kits.hidden_role.tools.choices import choices

        return choices(settings)

    def revised(self, old: Settings, file: Table, read: Callable[[Table], Settings]) -> Settings:
        from referee.kits.hidden_role.tools.choices import revised

        return revised(old, file, read)

    def asks_within_phase(self, event: Outcome) -> bool:
        is_unclear = isinstance(event, MessageRefused) and event.reason in ("unclear-vote", "unclear-nomination")
        return is_unclear or isinstance(event, VoterAsked)

    def is_out(self, model: "ReadModel", seat: int) -> bool:
        return not model.state.board.may_act(seat)

    def ever_bans_talk(self, settings: Settings) -> bool:
        return bool(self.choices(settings)["ban_night_talk"])

    def bans_talk(self, model: "ReadModel") -> bool:
        from referee.kits.hidden_role.tools.talk import is_banned

        return is_banned(model.state.board.setup, model.state.phase.kind)

    def silences(self, model: "ReadModel") -> Iterable[Silence]:
        from referee.kits.hidden_role.tools.talk import silences

        return silences(model)

    def quotas(self, model: "ReadModel") -> Iterable[Quota]:
        from referee.kits.hidden_role.tools.quotas import quotas

        return quotas(model)

    def index(self, model: "ReadModel", posts: Mapping[int, LetterLocated]) -> Sequence[Any]:
        from referee.kits.hidden_role.tools.days import index

        return index(model, posts)

    def why(self, model: "ReadModel") -> "Why":
        from referee.kits.hidden_role.tools.why import HiddenRoleWhy

        return HiddenRoleWhy(model)

    def finished_page(self, model: "ReadModel", report: "Report") -> str:
        from referee.kits.hidden_role.tools.finished_page import finished_page

        return finished_page(model, report)

    def pages(self) -> "KitPages":
        from referee.kits.hidden_role.tools.console import HiddenRolePages

        return HiddenRolePages()

    def commands(self) -> "Iterator[click.Command]":
        from referee.kits.hidden_role.tools import tally_command

        yield tally_command.tally  # first, as it needs none of what the others load
        from referee.kits.hidden_role.tools import cli

        yield from cli.commands.commands.values()


KIT = HiddenRoleKit()
