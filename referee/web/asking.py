"""Asks a GM before doing what may be a slip."""

from collections.abc import Callable, Sequence

from referee.app import slips
from referee.app.read_model import ReadModel
from referee.game.acts import GmAct
from referee.web import forms
from referee.web.forms import Done, Doubt
from referee.web.visit import visit


def do(given: GmAct) -> Done:
    ask_about(lambda model: slips.in_act(model, given))
    return forms.do(given)


def ask_about(find: Callable[[ReadModel], Sequence[slips.Slip]]) -> None:
    """It looks as the form's change is stored, since the service may have closed a phase a moment before."""

    def check(model: ReadModel) -> None:
        if found := find(model):
            raise Doubt(" ".join(slip.text for slip in found))

    if not forms.ticked("anyway"):
        visit.game = visit.game.provided(check)
