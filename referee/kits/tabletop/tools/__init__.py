"""All of the kit but its rules: sheets and rolls to look up, its commands and its pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from referee.app.folding import NOTHING, Folded
from referee.app.kit import Kit
from referee.app.receipt import Receipt
from referee.errors import RefereeError
from referee.game.inputs import CopyNoticed, FormSubmitted, MessageEdited, MessageReceived
from referee.game.settings import Settings
from referee.game.state import State
from referee.kits.tabletop.chapters import ChapterClosed
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.reading.hidden import as_everyone_sees
from referee.reading.message import THREAD, Message
from referee.reading.passages import has_hiding_tag, hide, passages
from referee.reading.tables import Table

if TYPE_CHECKING:
    import click

    from referee.app.read_model import ReadModel
    from referee.audit.report import Report
    from referee.web.kit_pages import KitPages


class TabletopKit(Kit):
    name = "tabletop"
    news = (ChapterClosed,)
    is_open_ended = True

    def revised(self, old: Settings, file: Table, read: Callable[[Table], Settings]) -> Settings:
        from referee.app.new_game import left_out

        new = read(file)
        house = new.setup["house_rules"] | left_out(old.setup["house_rules"], file.table("house_rules"))
        return replace(new, setup=new.setup | left_out(old.setup, file) | {"house_rules": house})

    def check_undo(self, before: State[Any], after: State[Any], receipt: Receipt) -> None:
        """Once a chapter's secret is out, no more dice may come from it."""
        was, now = before.board.chapter, after.board.chapter
        if was and now and was.number > now.number and receipt.learned:
            raise RefereeError("That would go back to a chapter whose secret is out, so its dice could be foreseen.")

    def ruling(self, message: Message, text: str) -> str:
        """A ruling on a post with hidden text is hidden too, unless it has tags of its own to say which part is."""
        stays_hidden = any(each.hidden for each in passages(message)) and not has_hiding_tag(text)
        return hide(text) if stays_hidden else text

    def folded(self, model: "ReadModel") -> Folded:
        """Any private message could be a try at a secret move, whether or not it was read as one."""
        assert isinstance(model.rules, TabletopRuleset)
        if not (begun_by := model.rules.system.blind_since(model.state.board)):
            return NOTHING
        history = model.history
        since = history.step_at(history.every_standing(*begun_by)[-1].position)
        private = {
            record.position: record.event.message
            for record in history.every(MessageReceived, FormSubmitted)
            if history.places[record.position] > since.reach and _is_private(record.event.message)
            if not model.state.settings.is_gm(record.event.message.author)
        }
        edits = (r.event.message for r in history.every(MessageEdited, CopyNoticed) if r.event.input in private)
        steps = (step.position for step in map(history.step_of, private) if step)
        return Folded(frozenset({*private, *steps}), frozenset({*private.values(), *edits}), preview=True)

    def finished_page(self, model: "ReadModel", report: "Report") -> str:
        from referee.kits.tabletop.tools.finished_page import finished_page

        return finished_page(model, report)

    def pages(self) -> "KitPages":
        from referee.kits.tabletop.tools.console.pages import TabletopPages

        return TabletopPages()

    def commands(self) -> "list[click.Command]":
        from referee.kits.tabletop.tools import cli

        return list(cli.commands.commands.values())


def _is_private(message: Message) -> bool:
    return message.channel != THREAD or as_everyone_sees(message) != message


KIT = TabletopKit()
