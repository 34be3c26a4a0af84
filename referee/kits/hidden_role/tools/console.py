"""The pages of hidden-role games: the cast, votes, roles and night orders."""

from typing import Any

from flask import abort, request

from referee.app import RefereeError, published
from referee.app.intake import submitting
from referee.app.read_model import ReadModel
from referee.game.acts import GmEnteredMessage, GmSetAlias
from referee.game.ruleset import Ruleset
from referee.game.settings import Settings
from referee.kits.hidden_role.acts import GmAssignedRole, GmRemovedPlayer, GmRestoredUse
from referee.kits.hidden_role.events import VoteUnclear
from referee.kits.hidden_role.roles import PASS
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
from referee.kits.hidden_role.tools import available_orders, cast_form, public_pages
from referee.kits.hidden_role.tools.last_result import last_result
from referee.kits.hidden_role.tools.overruling import Ruling, overruling
from referee.kits.hidden_role.tools.team_orders import team_orders
from referee.web import asking, forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, acts
from referee.web.kit_pages import KitPages
from referee.web.submitting import submit
from referee.web.visit import visit
from referee.web.words import said

_RULINGS: dict[str, Ruling] = {"spare": "spare", "remove": "remove", "silence": "silence"}


gm = GuardedRoutes("hidden_role", "gm", "hidden-role")
player = GuardedRoutes("orders", "player", "hidden-role")


class HiddenRolePages(KitPages):
    routes = (gm, player, public_pages.routes)
    takes_free_text = False  # or a vote could be cast outside the thread

    def for_new_game(self, rules: Ruleset[Any], settings: Settings | None) -> dict[str, Any]:
        assert isinstance(rules, HiddenRoleRuleset)
        return cast_form.shown(rules, settings)

    def read_new_game(self, rules: Ruleset[Any]) -> dict[str, Any]:
        assert isinstance(rules, HiddenRoleRuleset)
        return cast_form.read(rules)

    def for_overview(self, model: ReadModel) -> dict[str, Any]:
        return {"deal": cast_form.to_be_dealt(model.state.board.setup, len(model.state.players))}

    def for_seat(self, model: ReadModel, seat: int) -> dict[str, Any]:
        board = model.state.board
        limited = [name for name in board.players[seat].uses if name in board.setup.abilities]
        return {
            "roles": [name for name, role in board.setup.roles.items() if not role.usual_side],
            "bonds": board.role(seat).bonds,
            "limited": limited,
        }

    def for_player(self, model: ReadModel, seat: int, *, is_open: bool) -> dict[str, Any]:
        assert isinstance(model.rules, HiddenRoleRuleset)
        board, customs = published.state(model).board, model.rules.customs
        result = last_result(model, customs, seat)
        return {
            "team": team_orders(board, customs, seat),
            "shown_victims": board.players[seat].victims,
            "result": result,
            "shown_elsewhere": result.letters if result else [],
            "offers": available_orders.available(model, seat) if is_open else [],
            "may_pass": is_open and available_orders.may_pass(model, seat),
        }


def _ballot() -> str:
    """The words of the vote or nomination whose button was tapped."""
    if (target := forms.needed("target")) in ("unvote", "no lynch"):
        return target if target == "unvote" else f"vote {target}"
    return f"{'nominate' if forms.ticked('nominate') else 'vote'} {visit.game.read().address(forms.seat('target'))}"


@gm.post("/vote")
@acts
def vote() -> Done:
    forms.same_phase()
    return forms.do(GmEnteredMessage(forms.seat("voter"), _ballot(), **forms.signed()))


@gm.post("/settle/<int:entry>")
@acts
def settle(entry: int) -> Done:
    history, signed = visit.game.read().history, forms.signed()
    step = history.step_of(entry) if forms.ticked("remember") and forms.text("target").isdecimal() else None
    votes = [each.event for each in history.outcomes_of(step) if isinstance(each.event, VoteUnclear)] if step else []
    aliases = [GmSetAlias(forms.seat("target"), vote.text, **signed) for vote in votes if vote.may_be_nickname]
    return forms.told(visit.game.rule(entry, _ballot(), *aliases, anyway=forms.ticked("anyway"), **signed))


@gm.post("/overrule")
@acts
def overrule() -> Done:
    ruling = _RULINGS.get(forms.text("ruling")) or abort(400)
    return forms.do(
        overruling(forms.same_phase(), forms.seat("seat"), ruling, day=forms.ticked("day"), **forms.signed())
    )


@gm.post("/players/<int:seat>/remove")
@acts
def remove(seat: int) -> Done:
    return asking.do(GmRemovedPlayer(seat, not forms.ticked("hide_role"), **forms.signed()))


@gm.post("/players/<int:seat>/assign")
@acts
def assign(seat: int) -> Done:
    role = "-".join(forms.needed("role").lower().split())
    return asking.do(GmAssignedRole(seat, role, forms.text("team"), tells_team=True, **forms.signed()))


@gm.post("/players/<int:seat>/bond")
@acts
def bond(seat: int) -> Done:
    return forms.do(GmAssignedRole(seat, bonds={forms.needed("bond"): forms.seat("other")}, **forms.signed()))


@gm.post("/players/<int:seat>/restore")
@acts
def restore(seat: int) -> Done:
    return forms.do(GmRestoredUse(seat, forms.text("ability"), **forms.signed()))


def _require_open() -> None:
    """The page gives the reason anyway, so a late form must also hear that it has changed nothing."""
    if closed := submitting.why_closed(visit.game.read()):
        raise RefereeError(said("not-taken", why=closed))


@player.post("/order/<name>")
@acts
def order(name: str) -> Done:
    _require_open()  # before a word about the role, which the night may have changed
    model = visit.game.read()
    if (ability := model.state.board.abilities(visit.grant.seat).get(name)) is None:
        raise RefereeError(said("not-offered"))
    victim = forms.seat("victim") if forms.text("victim") else None
    words = available_orders.in_words(
        model, ability, [*forms.seats("target"), *forms.seats("second")], forms.text("style"), victim
    )
    if ability.has_text:
        words = f"{words}:\n{forms.needed('text')}"
    for kind in (kind for kind in ability.takes if kind in request.form):
        if forms.text(kind) or model.state.board.players[visit.grant.seat].texts.get(kind):
            words = available_orders.with_text(words, kind, forms.text(kind))
    return submit(words)


@player.post("/pass")
@acts
def do_nothing() -> Done:
    _require_open()
    return submit(PASS)


@player.post("/will")
@acts
def will() -> Done:
    _require_open()
    return submit(available_orders.with_text("", "will", forms.text("text")))


@player.post("/confirm")
@acts
def confirm() -> Done:
    _require_open()
    return submit("confirm")
