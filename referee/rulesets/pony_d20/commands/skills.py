"""Changing the list of skills while the campaign runs."""

from referee.kits.tabletop.api import MAX_NAME, Arguments, Command, Play, Refusal
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import studies
from referee.rulesets.pony_d20.house import ABILITY_NAMES, MAX_SKILLS
from referee.rulesets.pony_d20.scene import skills_of
from referee.rulesets.pony_d20.sections import OF_SKILLS, is_free_for_a_skill


def skill(play: Play, words: Arguments) -> None:
    skills = skills_of(play.board)
    if words.skip("add") and (written := words.after(":", "=")) is not None:
        if len(skills) >= MAX_SKILLS:
            raise Refusal("too-many-skills", most=MAX_SKILLS)
        play.announce(e.SkillListChanged("", _new_name(play, words), written.need(ABILITY_NAMES, "ability")))
        written.end()
    elif words.skip("rename"):
        old = words.one_of(skills, "skill")
        words.skip("to", "as", ":", "=")
        _replace(play, old, _new_name(play, words))
    elif words.skip("remove"):
        _replace(play, words.one_of(skills, "skill"), "")
    else:
        raise Refusal("how-to-change-a-skill")


def _new_name(play: Play, words: Arguments) -> str:
    if not (name := words.rest().lower().strip()):
        raise Refusal("missing", what="name")
    if len(name) > MAX_NAME or not is_free_for_a_skill(name, skills_of(play.board)):
        raise Refusal("name-taken", written=name[:MAX_NAME])
    return name


def _replace(play: Play, old: str, new: str) -> None:
    """On every sheet too. One who was trained in a skill that is removed may learn another."""
    play.announce(e.SkillListChanged(old, new, skills_of(play.board)[old]))
    for character in list(play.board.characters.values()):
        for section in (each for each in OF_SKILLS if character.has(each, old)):
            play.change(e.SkillEntryMoved, character.name, section, old, None, new)
            if new:
                play.change(e.SkillEntryMoved, character.name, section, new, character.entries(section)[old], old)
        studies.tell_choices(play, character.name, character)


COMMANDS = (Command("skill", skill, gm_only=True),)
