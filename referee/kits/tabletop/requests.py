"""Rolls that the GM asks of several characters."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from referee.kits.tabletop import events as e
from referee.kits.tabletop import phrases, running
from referee.kits.tabletop.arguments import Arguments, spelling
from referee.kits.tabletop.board import ANSWERS, PLAY
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import system_of
from referee.kits.tabletop.ways import SLIPS, TARGETS, TURNS
from referee.log.record import EVERYONE
from referee.reading.commands import ROLL, Said

_DICE = re.compile(r"(?:\{[^}]*\}|\[[^\]]*\]|(?<=[a-z])[<>=]+|[^\s:#<>=!]|\s(?=[\d{(*/+-]|d[\d%]))*", re.IGNORECASE)
_AFTER_DICE = re.compile(rf"^ ?[<>=!]+ ?\d+|\b{phrases.TARGET}", re.IGNORECASE)
_A_DIE = re.compile(r"(?:1|(\d+))?d(\d+|%|f\b)")
_UP_TO_REASON = re.compile(r".*?(?=:|\s(?:for|because|--|—)\s|$)", re.IGNORECASE)
_MODIFIER = re.compile(r"[+-]\d+%?")
_TARGET = re.compile(r"\b(?:vs?\.?|dc|ob|against) ?(\d+)", re.IGNORECASE)


def ask(play: Play, names: Sequence[str], said: Said) -> None:
    """In free play the answers have a deadline of their own. In any other phase, they have that phase's."""
    if play.board.request:
        raise Refusal("already-asked")
    _require_possible(play, names, said)
    play.announce(e.RollAsked(str(said), tuple(names)))
    if play.turn.state.phase.kind == PLAY:
        play.turn.open_phase(ANSWERS)


def answer(play: Play, more: str) -> None:
    """`more` is what the player adds, such as a bonus or a spend."""
    request = play.board.request
    theirs = [name for name in (request.waiting if request else ()) if _is_for(play, name)]
    if not request or not theirs:
        raise Refusal("not-asked")
    if play.to != EVERYONE:
        raise Refusal("answer-in-public")
    asked = running.inner(play, request.command)
    running.run(replace(_answering(play), acting=theirs[0]), with_more(asked, more))
    play.announce(e.RollAnswered(theirs[0], typed_out=False))


def run_or_answer(play: Play, said: Said) -> None:
    """One who posts the very roll that was asked for has answered, and is not rolled for again."""
    request, character = play.board.request, play.own()
    if request and character and character.name in request.waiting and play.to == EVERYONE:
        asked = running.inner(play, request.command)
        play, said = _as_an_answer(play, asked, said)
        if SLIPS in play.ways and not play.is_gm and _may_be_meant_for(play, asked, said):
            raise Refusal("may-be-the-answer", asked=request.command)
    running.run(play, said)
    if not (request and character and character.name in request.waiting and play.board.request and play.to == EVERYONE):
        return
    asked, typed = running.inner(play, request.command), running.inner(play, str(said))
    if _is_the_same(play, asked, typed):
        if not play.is_gm and not _keeps_the_terms(play, asked, typed):
            raise Refusal("answer-as-asked", asked=request.command)
        play.announce(e.RollAnswered(character.name, typed_out=True))


def _may_be_meant_for(play: Play, asked: Said, said: Said) -> bool:
    """Plain dice, for a roll that was asked by name. They would answer nothing, and a second roll would follow."""
    typed = running.inner(play, str(said))
    if typed.verb != ROLL or asked.verb == ROLL or _is_the_same(play, asked, typed):
        return False
    dice, rest = _parted(typed)
    label = spelling(_AFTER_DICE.sub("", rest)).split()
    return bool(_A_DIE.search(dice.lower())) and (not label or spelling(Arguments.of(asked.text).word()) in label)


def _answering(play: Play) -> Play:
    return replace(play, asked=TURNS in play.ways)


def _as_an_answer(play: Play, asked: Said, said: Said) -> tuple[Play, Said]:
    """With whatever it leaves out of the GM's target, if it is the roll that was asked for."""
    if TARGETS not in play.ways or not running.find(play, said.verb).rolls:
        return play, said
    typed, answering = running.inner(play, str(said)), _answering(play)
    whole = _with_the_target(play, asked, typed)
    if whole != typed and _is_the_same(play, asked, whole):
        # Some terms are not a player's to give. Where both fail, the whole one has the truer reason.
        is_worse = running.trial(answering.afresh(), whole) and not running.trial(answering.afresh(), typed)
        if not is_worse:
            return answering, whole
    return answering if _is_the_same(play, asked, typed) else play, said


def _with_the_target(play: Play, asked: Said, typed: Said) -> Said:
    if asked.verb == ROLL and not system_of(play).rolled_for(play, asked):  # its target follows the dice
        (_, rest), (own_terms, own_rest) = _parted(asked), _parted(typed)
        label = spelling(_AFTER_DICE.sub("", rest))
        return Said(typed.verb, f"{own_terms}{rest}") if spelling(own_rest) in ("", label) else typed
    (terms, _), (own_terms, own_rest) = _before_reason(asked.text), _before_reason(typed.text)
    for pattern in system_of(play).asked_terms:
        term = re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])", re.IGNORECASE)
        if (found := term.search(terms)) and not term.search(own_terms):
            own_terms += f" {found[0]}"
    return Said(typed.verb, f"{own_terms}{own_rest}")


def _before_reason(text: str) -> tuple[str, str]:
    cut = len(found[0]) if (found := _UP_TO_REASON.match(text)) else 0
    return text[:cut], text[cut:]


def collect(play: Play) -> None:
    """Roll for everyone who has not answered."""
    if request := play.board.request:
        for name in request.waiting:
            if not play.board.characters[name].retired:
                running.attempt(play.in_public().as_character(name), running.inner(play, request.command))
        _close(play, request.command)


def close_if_answered(play: Play) -> None:
    request = play.board.request
    if request and all(play.board.characters[name].retired for name in request.waiting):
        _close(play, request.command)


def _close(play: Play, command: str) -> None:
    play.turn.emit(e.AnswersCollected(command), EVERYONE)
    if play.turn.state.phase.kind == ANSWERS:
        play.turn.open_phase(PLAY)


def _require_possible(play: Play, names: Sequence[str], said: Said) -> None:
    """A slip should be the GM's to mend now, not every player's to meet later."""
    refusals = [running.trial(play.as_character(name), said) for name in names]
    if refusals[0] and all(refusals):
        raise refusals[0]


def _is_for(play: Play, name: str) -> bool:
    character = play.board.characters[name]
    return not character.retired and (name == play.acting if play.acting else character.seat == play.seat)


def with_more(asked: Said, more: str) -> Said:
    """The GM's target and words stay last, where they can swallow none of the player's."""
    roll, rest = _parted(asked)
    return Said(asked.verb, f"{roll} {more}{rest}") if more else asked


def _parted(said: Said) -> tuple[str, str]:
    """Where a bonus would go: after the dice, or before the reason."""
    if said.verb != ROLL:
        return _before_reason(said.text)
    cut = len(found[0]) if (found := _DICE.match(said.text)) else 0
    return said.text[:cut], said.text[cut:]


def _is_the_same(play: Play, asked: Said, said: Said) -> bool:
    """But for its modifiers. Plain dice must also have the same label, or none."""
    if wanted := system_of(play).rolled_for(play, asked):
        return wanted == system_of(play).rolled_for(play, said)
    if asked.verb != said.verb:
        return False
    if asked.verb != ROLL:
        return spelling(Arguments.of(asked.text).word()) == spelling(Arguments.of(said.text).word())
    (dice, label), (own_dice, own_label) = _parted(asked), _parted(said)
    same_dice = _A_DIE.findall(dice.lower()) == _A_DIE.findall(own_dice.lower())
    return same_dice and spelling(own_label) in ("", spelling(label))


def _keeps_the_terms(play: Play, asked: Said, said: Said) -> bool:
    """A roll by name has the GM's modifiers, and no other target. In plain dice, the modifier is the player's own."""
    if asked.verb == ROLL and not system_of(play).rolled_for(play, asked):
        return True
    (modifiers, targets), (own_modifiers, own_targets) = _terms(asked), _terms(said)
    return modifiers <= own_modifiers and (not targets or own_targets <= targets)


def _terms(said: Said) -> tuple[Counter[str], set[str]]:
    words = Arguments.of(said.text)
    words.reason()
    return Counter(_MODIFIER.findall(str(words))), set(_TARGET.findall(str(words)))
