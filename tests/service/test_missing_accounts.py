"""A player whom the forum does not know, and alerts that have waited."""

import pytest

from referee.app.unattended import alerts, operations
from referee.game.acts import GmRenamedPlayer, GmReplacedPlayer
from tests.audit.forgery import audited
from tests.service.stage import CAST
from tests.table import game_file


@pytest.fixture
def game(stage):
    """It has started with "Eve_(she)", who is "Eve" on the forum."""
    stage.board.join("Quill", *(seat.split()[0] for seat in CAST.split(",")))
    thread = stage.threads["game"] = stage.board.new_thread()
    service = f'markup = "markdown"\n[service]\nforum = "home"\nthread = {thread}'
    return stage.start("game", game_file(CAST.replace("Eve", "Eve_(she)"), "day", service))


def test_the_start_post_does_not_claim_a_card_that_has_failed(stage, game, tmp_path):
    [post] = stage.posted("not all of them have arrived yet")
    assert "Every player has" not in post
    assert audited(tmp_path, game.lines()).doubts == []


@pytest.mark.parametrize("act", [GmRenamedPlayer, GmReplacedPlayer])
def test_a_new_name_gets_its_card_at_once_and_settles_the_alert(stage, game, tmp_path, act):
    assert [item.kind for item in game.inbox()] == ["failure"]
    game.act(act(4, "Eve"))
    assert game.inbox() == []
    stage.round(seconds=5)
    assert all("**Eve, your role is" in card for card in stage.told("Eve", "your role is"))
    assert stage.told("Eve", "your role is")
    assert game.outbox() == []
    assert audited(tmp_path, game.lines()).doubts == []


@pytest.mark.parametrize(("settled", "listed"), [(["one"], [(False, True)]), (["one", "two"], [])])
def test_an_alert_leaves_out_what_was_settled_while_it_waited(stage, settled, listed):
    game = stage.open()
    for key in ("one", "two"):
        alerts.report(game, key, "failure", f"Job {key} failed.")
    operations.write_due_letters(game)
    for key in settled:
        alerts.settle(game, key)
    stage.round()
    assert [("Job one" in each, "Job two" in each) for each in stage.told("Quill", "needs you")] == listed
