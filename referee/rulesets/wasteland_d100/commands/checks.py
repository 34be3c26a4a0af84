"""Checks and saves, and the roll for whether a character would know better."""

from referee.kits.tabletop.api import Arguments, Command, GmAlerted, Play, Refusal
from referee.kits.tabletop.commands import dice
from referee.reading.commands import ROLL, Said
from referee.rulesets.wasteland_d100 import attempts, percentile
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.derived import gets_no_hints
from referee.rulesets.wasteland_d100.formulas import SAVE_NAMES
from referee.rulesets.wasteland_d100.house import require
from referee.rulesets.wasteland_d100.sheet import ATTRIBUTES, SKILLS


def check(play: Play, words: Arguments) -> None:
    who = play.character().name
    attempt, ap = attempts.read(play, who, words)
    attempts.pay_for(play, who, attempt, ap)
    attempts.make(play, who, attempt)


def save(play: Play, words: Arguments) -> None:
    who = play.character().name
    if not words or attempts.read(play, who, words.copy())[0].basis.kind not in ("save", "given"):
        raise Refusal("not-a-save")
    check(play, words)


def roll(play: Play, words: Arguments) -> None:
    """People write "/roll sneak" too, and "/secret sneak" comes this way."""
    (check if _is_by_name(play, words) else dice.roll)(play, words)


def _is_by_name(play: Play, words: Arguments) -> bool:
    character = play.own()
    names = (*character.entries(SKILLS), *ATTRIBUTES.spellings, *SAVE_NAMES) if character else ()
    return bool(words.copy().take(dict.fromkeys(names, True)))


def rolled_for(play: Play, said: Said) -> str:
    """The same skill, or the same attribute or save at the same difficulty, answers a request for it."""
    if said.verb not in ("check", "save") and not (said.verb == ROLL and _is_by_name(play, Arguments.of(said.text))):
        return ""
    try:
        attempt, _ = attempts.read(play, play.character().name, Arguments.of(said.text))
    except Refusal:
        return ""
    return f"{attempt.basis.name or attempt.basis.base}/{attempt.basis.difficulty}/{attempt.needed}"


def hint(play: Play, words: Arguments) -> None:
    """A player asks, and the GM rolls. It is no action of the character's, so it has no mishap."""
    require(play.board, "hints")
    is_named = words.copy().take(play.known()) is not None
    character = play.named(words) if is_named else play.subject(words)
    # A player is not refused for what only a closed sheet says.
    if gets_no_hints(character) and (play.is_gm or character.is_open_to(play.back)):
        raise Refusal("no-hints", character=character.name)
    if not play.is_gm:
        words.skip(":")
        play.tell(e.HintSought(character.name, play.author, words.rest()))
        play.turn.emit(GmAlerted("hint-sought", character.name))
        return
    attempt, ap = attempts.read(play, character.name, words)
    if ap is not None:
        raise Refusal("not-understood", written=f"{ap} ap")
    play.tell(e.HintSettled(character.name, percentile.roll(play, character, attempt) in percentile.PASSES))


COMMANDS = (
    Command("check", check, rolls=True, aliases=("skill",)),
    Command("save", save, rolls=True, reacts=True),
    Command(ROLL, roll, rolls=True),
    Command("hint", hint),
)
