from datetime import timedelta

import pytest

from referee.app import RefereeError, log_text, published
from referee.audit.files import Log
from referee.audit.report import audit
from referee.audit.why import why_of
from referee.kits.hidden_role.acts import GmRemovedPlayer
from referee.log.record import from_stored
from tests.table import table


@pytest.fixture
def game():
    return table("Ann queen, Ben royal-guard")


def submit(game, name, text, **more):
    game.clock.wait(minutes=1)
    return game.game.submit(game.seat(name), text, **more)


def test_a_form_is_decided_at_once_as_the_players_own(game):
    submit(game, "Ann", "kill Uma")
    assert log_text.entries(game.game.read())[-1].what == "Form from Ann: kill Uma"
    assert game.night().removed == ["Uma"]
    [chain] = why_of(game.game.read()).death(game.seat("Uma"))
    assert "Form from Ann: kill Uma" in [link.text for link in chain.links if link.written]
    entries = [from_stored(line, each.topic, 0) for line, each in zip(game.game.lines(), game.log, strict=True)]
    report = audit(Log(entries))
    assert report.fault is None
    assert not any("kill Uma" in note.text for note in report.interventions)


def test_a_form_can_be_voided(game):
    submit(game, "Ann", "kill Uma")
    game.game.void(log_text.entries(game.game.read())[-1].entry)
    assert game.night().removed == []


def test_a_form_neither_waits_for_a_poll_nor_moves_its_mark(game):
    post = game.message("thread", "Uma", "Good night")
    game.game.feed([post], polled=dict.fromkeys(("thread", "inbox"), post.time + timedelta(seconds=1)))
    marks = dict(game.game.read().history.read)
    submit(game, "Ann", "kill Uma")
    assert game.card("Ann").order
    assert marks
    assert game.game.read().history.read == marks


def test_an_earlier_pm_that_is_read_later_does_not_replace_a_form(game):
    earlier = game.message("inbox", "Ann", "kill Vic")
    submit(game, "Ann", "kill Uma")
    game.game.feed([earlier])
    assert game.night().removed == ["Uma"]


def test_no_form_is_taken_from_the_deadline_until_the_report_is_out(game):
    night = game.game.view().phase
    game.clock.now = night.deadline
    for step in (lambda: None, game.close):
        step()
        with pytest.raises(RefereeError, match="The deadline for Night 1 has passed"):
            submit(game, "Ann", "will: too late")
    game.send()
    with pytest.raises(RefereeError, match="for an earlier phase"):
        submit(game, "Ann", "will: an old page", phase=night.number)
    submit(game, "Ann", "will: in time")
    assert game.card("Ann").texts == {"will": "in time"}


def test_what_is_published_waits_for_the_report(game):
    submit(game, "Ann", "kill Uma")
    submit(game, "Ben", "check Ann")

    def known():
        model, ben = game.game.read(), game.seat("Ben")
        return published.view(model, ben), published.letters_for(model, ben), published.posts(model)

    before = known()
    game.close()
    game.game.write(game.seat("Ben"), "Sorry about Uma.")
    assert known() == before
    game.send()
    seen, letters, posts = known()
    assert game.seat("Uma") in seen.board.removed
    assert (len(letters), len(posts)) == (len(before[1]) + 2, len(before[2]) + 1)


def test_a_removal_by_the_gm_waits_for_its_post(game):
    game.game.act(GmRemovedPlayer(game.seat("Uma")))
    assert not published.view(game.game.read(), "everyone").board.removed
