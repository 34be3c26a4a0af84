"""A check, save or attack from its roll to all that follows from it."""

from referee.kits.tabletop.api import Arguments, Character, GmAlerted, Play
from referee.kits.tabletop.ways import FRIENDS
from referee.rulesets.wasteland_d100 import (
    action,
    amounts,
    bonuses,
    conditions,
    harm,
    mishaps,
    percentile,
    targets,
    weapons,
)
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.sheet import RATTLED, WEAPONS
from referee.rulesets.wasteland_d100.state import Attempt


def read(play: Play, who: str, words: Arguments) -> tuple[Attempt, int | None]:
    """All the words of a check or save, and the AP that they give as its cost."""
    ap, reason = amounts.ap_and_reason(words)
    terms, needed = targets.read_numbers(play, words)
    basis = targets.read_basis(play.board.characters[who], words)
    spared, beside = targets.read_manner(play, words, basis)
    return Attempt(basis, terms, needed, spared, beside, reason), ap


def pay_for(play: Play, who: str, attempt: Attempt, ap: int | None) -> None:
    """The helpless may still be owed a save. A check costs AP only if it says so."""
    if attempt.basis.kind != "save":
        action.require_not_helpless(play, who)
    if ap is not None:
        action.pay(play, who, ap, attempt.basis.name)


def make(play: Play, who: str, attempt: Attempt) -> bool:
    """Says whether it succeeded."""
    character = play.board.characters[who]
    verdict = percentile.roll(play, character, attempt)
    if attempt.beside and FRIENDS in play.ways:
        _tell_if_no_bonus(play, character, attempt.beside)
    # A secret roll must leave no mark on a sheet that a player reads.
    is_secret = play.is_secret_from_readers(character)
    if not is_secret:
        conditions.end(play, who, RATTLED)
    passed = verdict in percentile.PASSES
    if passed and attempt.foe and character.has(WEAPONS, attempt.weapon):
        harm.strike(play, who, attempt.foe, weapons.read(character, attempt.weapon))
    elif passed and attempt.foe:
        play.turn.emit(GmAlerted("damage-due", attempt.foe))
    if verdict == "fumble" and house(play.board).mishaps:
        if is_secret:
            play.tell(e.MishapWithheld(who))
        else:
            mishaps.roll(play, play.board.characters[who], attempt if attempt.foe else None)
    elif verdict in ("critical", "setback", "fumble"):
        play.turn.emit(GmAlerted(f"{verdict}-due", who))
    return passed


def _tell_if_no_bonus(play: Play, character: Character, friend: str) -> None:
    if not bonuses.terms_for(character, *bonuses.scopes_beside(character, friend)):
        missing = e.FriendBonusMissing(character.name, friend, bonuses.rank_of(character, friend))
        play.turn.emit(missing, play.to if character.is_open_to(play.to) else character.readers)
