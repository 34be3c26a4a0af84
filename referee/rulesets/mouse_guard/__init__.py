"""Mouse Guard: pools of d6, traits, Fate and Persona, the cycle of a session, and scripted conflicts."""

from referee import bundled
from referee.kits.tabletop.api import TabletopRuleset, citations_beside
from referee.rulesets.mouse_guard.system import MouseGuard

_WORDS = bundled.folder("templates") / "mouse-guard"
RULESET = TabletopRuleset("mouse-guard", 1, _WORDS, MouseGuard(), citations_beside(__file__))
