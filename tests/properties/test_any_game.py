import pytest

from referee.app import Referee
from tests.audit.forgery import saved
from tests.properties.any_game import RULESETS, played
from tests.seeds import seeds


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", seeds([2, 8, 18], quick=1))
@pytest.mark.unaudited  # it audits the log itself
def test_whatever_is_done_the_log_reloads_passes_the_audit_and_survives_export_and_import(rules, seed, cli, tmp_path):
    play = played(rules, seed, 80)
    exported = saved(tmp_path, play.game.lines())
    report = cli("audit", exported, "--json").json
    assert [doubt for doubt in report["doubts"] if "never counted" not in doubt["text"]] == []
    cli("import", exported)
    cli("export", "--full", "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == exported.read_bytes()
    with Referee(tmp_path / "referee.db", clock=play.clock) as referee:
        game = referee.game()
        assert (game.view("gm"), game.outbox(), game.inbox()) == (
            play.game.view("gm"),
            play.game.outbox(),
            play.game.inbox(),
        )
