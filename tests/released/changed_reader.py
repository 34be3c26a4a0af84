"""A later edition, whose reader has learnt some words and given up others."""

import re
import sys

from msgspec.structs import replace

from referee.game import edition
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
from referee.kits.tabletop.ruleset import TabletopRuleset

CHANGES = {
    r"J'accuse (.*)": r"/vote \1",
    r"\[b\]Lynch .*": "Talk.",
    r"/vote somepony": "/vote Ann",
    r"/nominate Ben": "/nominate Cat",
    r"Psst~ not not (.*)": r"\1",
    r"(.*) please": r"Or not \1?",
    r"<<(.*)>>": r"/roll \1",
    r"/roll .* in jest": "Talk.",
    r"/rol ": "/roll ",
}


def install(monkeypatch):
    later = edition.EDITION + 1
    for name, module in list(sys.modules.items()):
        if name.startswith("referee.") and hasattr(module, "EDITION"):
            monkeypatch.setattr(module, "EDITION", later)
    for kit in (HiddenRoleRuleset, TabletopRuleset):
        monkeypatch.setattr(kit, "read", _changed(kit.read))


def _changed(read):
    def changed(rules, state, seat, message):
        text = message.text
        for old, new in CHANGES.items():
            text = re.sub(old, new, text)
        return read(rules, state, seat, replace(message, text=text))

    return changed
