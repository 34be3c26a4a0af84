"""Private letters that are still waiting when their phase closes."""

from referee.app import published
from tests.audit.forgery import audited
from tests.table import table

CAST = "Ann queen, Ben royal-guard, Cat doctor, Dan mayor"


def letters_to(game, name):
    return [letter.body for letter in game.game.outbox() if letter.to == game.seat(name)]


def test_a_question_about_a_vote_is_dropped_once_the_day_is_over(tmp_path):
    game = table(CAST, "day")
    game.post("Cat", "I suppose that it is time. Vote: Ben")
    assert "from when you answer" in letters_to(game, "Cat")[0]
    on_their_page = published.letters_for(game.game.read(), 2)
    game.game.close(early=True)
    game.clock.wait(days=1)
    if game.phase.startswith("day"):  # it waited for the answer
        game.game.close()
    assert not any("from when you answer" in each for each in letters_to(game, "Cat"))
    assert published.letters_for(game.game.read(), 2) == on_their_page  # until the report is out
    assert audited(tmp_path, game.game.lines()).doubts == []


def test_a_receipt_no_longer_offers_a_change_once_the_night_is_over(tmp_path):
    game = table(CAST)
    game.pm("Cat", "protect Dan")
    assert "until the deadline" in letters_to(game, "Cat")[0]
    game.close()
    assert letters_to(game, "Cat")[0] == "Your order for Night 1 is in: [b]protect Dan[/b]."
    assert audited(tmp_path, game.game.lines()).doubts == []


def test_such_a_receipt_needs_no_correction_when_it_is_decided_again(tmp_path):
    game = table(CAST)
    late = game.message("inbox", "Ann", "pass")
    game.pm("Cat", "protect Dan")
    game.close()
    game.send()
    game.game.admit(game.game.feed([late]).fed[0].entry, anyway=True)
    assert letters_to(game, "Cat") == []
    assert audited(tmp_path, game.game.lines()).fault is None


def test_a_doubtful_unvote_is_not_called_a_vote():
    game = table(CAST, "day")
    game.vote("Cat", "Ben")
    game.post("Cat", "ok you have a point, unvote. gonna reread")
    [letter] = letters_to(game, "Cat")
    assert "may be an unvote" in letter
    assert "vote again" not in letter
