"""Mouse Guard: pools of d6, traits, Fate and Persona, the cycle of a session, and scripted conflicts."""

from referee import bundled
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.rulesets.mouse_guard.system import MouseGuard

RULES = {
    "M1": "obstacle_judged versus_judged versus_declared versus_unanswered against-what",
    "M2": "abilities-missing too-many-skills mouse_skill_forgotten no_room_for_skill room-to-spare not-yet-earned",
    "M3": "pool_rolled which-ability no-stand-in unknown-skill",
    "M4": "persona_spent nature_tapped mouse_trait_used paw_lent wrong-help help-with-what too-much-persona trait-used",
    "M5": "checks_earned hurt-needs-rival trait-twice",
    "M6": "cowards_rerolled sixes_exploded fate_spent roll_left_open roll_let_stand no-such-choice spend-on-sixes",
    "M7": "versus_tied tiebreak_rolled",
    "M8": "nature_taxed which-grain",
    "M9": "tax_cleared nature_lost negative_trait_owed mouse_left_guard no-tax trait-owed",
    "M10": "tally_marked tally_wiped mouse_advanced mouse_skill_opened bad-rank",
    "M11": "mouse_stage_began prologue_given mouse_trait_rested stage-order no-prologue-now prologue-twice",
    "M12": "free_check_given checks_spent checks_expired mouse_trait_recharged mouse_trait_raised no-checks "
    "not-in-a-turn trait-not-used trait-at-top",
    "M13": "mouse_afflicted",
    "M14": "mouse_recovered mouse_scarred recover-in-order already-tried which-remedy own-remedy",
    "M15": "mouse_rewarded honour_vote_cast honour_votes_counted honour_tied already-rewarded not-rewards one-mouse",
    "M16": "mouse_conflict_began team_goal_set wrong-teams",
    "M17": "disposition_set disposition_defaulted leader-rolls",
    "M18": "skills-missing two-skills",
    "M19": "exchange_began script_written script_sealed bad-script help-in-script take-turns script-in-thread",
    "M20": "script_action_revealed script_action_judged",
    "M21": "disposition_changed maneuver_left_open maneuver_took_effect weapon_awaited weapon_changed "
    "margin-too-small disarmed",
    "M22": "which-target",
    "M23": "mouse_conflict_ended",
    "M24": "team_aims_limited muster_required muster_raised too-big no-muster",
    "M25": "patrol_mission_set obstacle_set obstacle_left twist_given which-twist",
    "M26": "season_turned mouse_relieved compromise_proposed compromise_accepted compromise_settled",
}

RULESET = TabletopRuleset("mouse-guard", 1, bundled.folder("templates") / "mouse-guard", MouseGuard(), RULES)
