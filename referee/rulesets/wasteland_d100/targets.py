"""Reads what is to be rolled, and works out the number to roll under."""

from typing import Final

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Board, Character, Hint, Play, Refusal, spelling
from referee.rulesets.wasteland_d100 import amounts, bonuses, formulas, pools
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.formulas import DIFFICULTIES, SAVE_NAMES, SAVES
from referee.rulesets.wasteland_d100.house import house, require
from referee.rulesets.wasteland_d100.state import Attempt, Basis, Term

MOVING_PENALTY, MOVING_EVASION, EMPTY_POOL_PENALTY = -25, 20, -5
_CHEERFUL: Final = ("laughter", s.DERP)
_DIFFICULTIES: Final = {**{name: name for name in DIFFICULTIES}, "nearly-impossible": "nearly impossible"}
_SPARED: Final = s.RULEBOOK.spellings("spared")
_FILLERS: Final = ("check", "save", "roll", "with", "lead", "leads", "leading", "led", "by", "using")


def read_numbers(play: Play, words: Arguments) -> tuple[tuple[Term, ...], int]:
    """The modifiers, and the degrees that are demanded."""
    words.drop_brackets()
    if unclear := words.copy().pop_phrases(rf"{phrases.COUNT} degrees? {phrases.COUNT}"):
        raise Refusal("not-understood", written=unclear[0][0])  # either number could be the target
    demand = phrases.once(words, rf"(?:needs? |needing )?{phrases.COUNT} ?(?:degrees?(?: of success)?|dos)")
    demand = demand or phrases.once(words, rf"(?:degrees?|dos) {phrases.COUNT}")
    if demand:
        require(play.board, "degrees")
    return tuple(amounts.terms(words)), int(demand[1]) if demand else 0


def read_manner(play: Play, words: Arguments, basis: Basis) -> tuple[str, str]:
    """The kind of action, if it is spared the penalty for moving; and the friend it is done beside."""
    spared = phrases.keyword(words, _SPARED) or _SPARED.get(spelling(basis.name), "")
    phrases.skip_all(words, *_FILLERS)
    return spared, play.named(words).name if words.skip("beside", "helping") else ""


def read_basis(character: Character, words: Arguments) -> Basis:
    """A skill, an attribute, a save or a number. In "lockpick or agi easy", the attribute is for one who lacks it."""
    phrases.skip_all(words)
    skills = {name: name for name in character.entries(s.SKILLS)}
    if (number := words.maybe_number(0, 1000)) is not None:
        return Basis("given", "", number)
    names = {**skills, **s.ATTRIBUTES.spellings, **SAVE_NAMES}
    early = "" if words.copy().take(names, by_first_word=False) else words.take(_DIFFICULTIES) or ""
    name, lacks = words.take(names), ""
    if name is None:
        lacks = _lacking(character, words)
        name = words.need(s.ATTRIBUTES.spellings, "attribute")
    elif name in skills and words.skip("or"):
        words.need(s.ATTRIBUTES.spellings, "attribute")
        _difficulty(words, early)
        return Basis("skill", name, character.number(s.SKILLS, name))
    if name in skills:
        if early or phrases.keyword(words, _DIFFICULTIES):
            raise Refusal("skill-has-no-difficulty")
        return Basis("skill", name, character.number(s.SKILLS, name))
    difficulty = _difficulty(words, early)
    if name in SAVES:
        return _save(character, name, difficulty, phrases.keyword(words, s.ATTRIBUTES.spellings))
    value, factor = _attribute(character, name), DIFFICULTIES[difficulty]
    return Basis("attribute", name, value * factor, difficulty, factor, ((name, value),), lacks)


def own_terms(board: Board, character: Character, attempt: Attempt) -> list[Term]:
    """Every modifier but the foe's."""
    rules, basis = house(board), attempt.basis
    terms = [*attempt.terms, *bonuses.terms_for(character, *_scopes(character, attempt))]
    if basis.kind == "save" and basis.name == "willpower" and s.race_of(character) == s.EARTH and rules.earth_willpower:
        terms.append(Term("earth", rules.earth_willpower))
    if character.has(s.CONDITIONS, s.MOVING) and basis.kind != "save":  # a save is no action
        terms.append(Term("spared", name=attempt.spared) if attempt.spared else Term("moving", MOVING_PENALTY))
    if rules.empty_pool_penalty and pools.is_drained(board, character) and s.virtue_of(character) not in _CHEERFUL:
        terms.append(Term("empty-pool", EMPTY_POOL_PENALTY))
    return terms


def foe_terms(foe: Character) -> list[Term]:
    evasions = {
        "evasion": foe.number(s.DEFENCES, "evasion"),
        "foe-moving": MOVING_EVASION * foe.has(s.CONDITIONS, s.MOVING),
    }
    return [Term(source, -amount, name=foe.name) for source, amount in evasions.items() if amount]


def _scopes(character: Character, attempt: Attempt) -> list[str]:
    kind = bonuses.ATTACKS if attempt.foe else bonuses.SAVES if attempt.basis.kind == "save" else bonuses.CHECKS
    scopes = [bonuses.ALL, kind, spelling(attempt.basis.name)]
    if attempt.beside:
        scopes += bonuses.scopes_beside(character, attempt.beside)
    if character.has(s.CONDITIONS, s.IN_SATS) and kind != bonuses.SAVES:
        scopes.append(s.SATS)
    return scopes


def _lacking(character: Character, words: Arguments) -> str:
    """The words before "or", which name no skill on the sheet."""
    if not words:
        raise Refusal("missing", what="test")
    skill = words.copy()
    if skill.after("or") is None:
        written = words.word()
        hint = Hint(written, (*character.entries(s.SKILLS), *s.ATTRIBUTES.names, *SAVES))
        raise Refusal("no-such-skill", character=character.name, written=written, hint=hint)
    while not words.skip("or"):
        words.word()
    return skill.rest()


def _difficulty(words: Arguments, early: str) -> str:
    late = phrases.keyword(words, _DIFFICULTIES)
    if early and late:
        raise Refusal("one-or-the-other", first=early, second=late)
    if not (early or late):
        raise Refusal("needs-difficulty")
    return early or late


def _save(character: Character, name: str, difficulty: str, lead: str) -> Basis:
    """The higher attribute leads, unless the player picks."""
    if lead and lead not in SAVES[name]:
        raise Refusal("bad-lead", save=name, first=SAVES[name][0], second=SAVES[name][1])
    pair = [(each, _attribute(character, each)) for each in SAVES[name]]
    first, second = sorted(pair, key=lambda each: (each[0] != lead, -each[1]))
    factor = DIFFICULTIES[difficulty]
    return Basis("save", name, formulas.save_target(first[1], second[1], factor), difficulty, factor, (first, second))


def _attribute(character: Character, name: str) -> int:
    if not character.has(s.ATTRIBUTES, name):
        raise Refusal("no-attribute", character=character.name, entry=name)
    return character.number(s.ATTRIBUTES, name)
