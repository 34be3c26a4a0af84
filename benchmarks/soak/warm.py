"""Imported once, by the process from which each service is forked. No kill is then spent on loading Python."""

import gc
import importlib
from contextlib import suppress

from benchmarks.soak.players import RULESETS
from referee.app.demo import play

for module in ("benchmarks.soak.watched", "referee.cli.serving", "referee.service.scheduler", "referee.web.server"):
    importlib.import_module(module)
for module in ("httpcore", "eventsourcing.postgres"):
    with suppress(ImportError):
        importlib.import_module(module)
for ruleset in RULESETS:
    list(play("markdown", ruleset=ruleset))  # compiles the templates and the readers' patterns
importlib.import_module("referee.forums.wire")._trusted()
gc.freeze()
