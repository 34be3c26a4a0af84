"""Filling a free slot with a skill, language, maneuver or spell, and picking what is lost."""

from referee.kits.tabletop.api import Arguments, Character, Command, Hint, Play, Refusal, name_in, proper_name
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import lists, studies
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.scene import skills_of
from referee.rulesets.pony_d20.sections import Study

_KINDS = {
    word: study
    for study in s.STUDIES
    for word in (study.kind, study.section.word, study.section.word.replace("maneuver", "manoeuvre"))
}


def learn(play: Play, words: Arguments) -> None:
    """A maneuver or spell that is known already gains a use."""
    before = _learner(play, words)
    for part in words.parts() or [words]:
        character = play.board.characters[before.name]
        study, name = _named(play, character, part)
        if not character.is_npc and studies.free(character, study) <= 0:
            raise Refusal("no-free-slot", character=character.name, kind=study.kind)
        if study.feat:
            name = name if character.has(study.section, name) else lists.chosen_perk(play, study.section, name)
            play.add(e.StudyLearned, character.name, study.section, name, 1)
        elif character.has(study.section, name):
            raise Refusal("known-already", character=character.name, entry=name)
        else:
            play.change(e.StudyLearned, character.name, study.section, name, True)
    studies.tell_choices(play, before.name, before)


def forget(play: Play, words: Arguments) -> None:
    """A player may only give up what there is no longer a slot for, or it would be a free way to retrain."""
    before = _learner(play, words)
    for part in words.parts() or [words]:
        character = play.board.characters[before.name]
        study, name = _named(play, character, part)
        if not character.has(study.section, name):
            hint = Hint(name, character.entries(study.section))
            raise Refusal("not-known", character=character.name, entry=name, hint=hint)
        if not play.is_gm and studies.free(character, study) >= 0:
            raise Refusal("nothing-to-give-up", character=character.name, kind=study.kind)
        play.change(
            e.StudyForgotten, character.name, study.section, name, character.number(study.section, name) - 1 or None
        )
    studies.tell_choices(play, before.name, before)


def _learner(play: Play, words: Arguments) -> Character:
    """A name counts only where a kind follows it, since "Flight Goggles" may be either."""
    trial = words.copy()
    is_named = trial.take(play.known()) and (trial.take(_KINDS) or (play.is_gm and not play.acting))
    return play.subject(words) if is_named else play.character()


def _named(play: Play, character: Character, words: Arguments) -> tuple[Study, str]:
    """The kind may be left out of a skill, and of anything that is on the sheet."""
    skills = skills_of(play.board)
    for study in s.STUDIES:
        if name := proper_name(str(words), skills if study == s.SKILL_STUDY else character.entries(study.section)):
            return study, name
    if (kind := words.take(_KINDS)) is None:
        raise Refusal("which-kind")
    if kind != s.SKILL_STUDY:
        return kind, name_in(kind.section, words.rest(), character.entries(kind.section))
    skill = words.one_of(skills, "skill")
    words.end()
    return kind, skill


COMMANDS = (Command("learn", learn), Command("forget", forget))
