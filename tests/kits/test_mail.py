"""No PM is dropped in silence: its sender hears what came of it, and the GM sees what needs a person."""

import pytest

from referee.audit.files import log_of
from referee.audit.report import audit
from tests.table import only, refusals

CAST = "Ann vigilante, Ben doctor, Cat goon, Dan townie, Eve townie, Fay townie"


@pytest.fixture
def game():
    return only(CAST, ruleset="classic")


def inbox(game):
    return [(item.kind, item.message.text) for item in game.game.inbox()]


@pytest.mark.parametrize("text", ["protect Zork", "protect myself", "shoot Cat", "vote Cat", "note: boo"])
def test_every_refused_pm_reaches_the_gm_once(game, text):
    assert len(refusals(game.pm("Ben", text))) == 1
    assert inbox(game) == [("order-refused", text)]
    assert "shown your message to Quill" in game.send()["Ben"]


def test_the_gm_can_say_what_a_refused_pm_meant(game):
    game.pm("Ann", "shoot the loud one")
    game.game.rule(game.game.inbox()[0].entry, "shoot Dan")
    assert (inbox(game), game.night().removed) == ([], ["Dan"])


@pytest.mark.parametrize("text", ["Can I protect myself?", "do i get told if it works"])
def test_a_question_is_passed_on_and_is_no_order(game, text):
    assert refusals(game.pm("Ben", text)) == []
    assert inbox(game) == [("question", text)]
    assert "You have no order in" in game.send()["Ben"]


def test_a_question_beside_a_good_order_reaches_the_gm_and_the_order_is_taken(game):
    game.pm("Ben", text := "Protect Dan. Can I protect myself tomorrow?")
    assert inbox(game) == [("question-with-order", text)]
    assert game.night("Cat: kill Dan").removed == []


def test_a_will_after_a_question_is_saved(game):
    game.pm("Ben", text := "Is this how it's done? will: Farewell")
    assert inbox(game) == [("question-with-order", text)]
    assert "Farewell" in game.night("Cat: kill Ben").report


def test_a_question_beside_a_confirmation_reaches_the_gm():
    game = only(CAST, more="confirmations = 6", ruleset="classic")
    game.pm("Ann", "Confirmed, thanks!")
    game.pm("Ben", text := "Confirmed. Can I protect myself?")
    assert inbox(game) == [("question", text)]


def test_a_plain_order_does_not_trouble_the_gm_but_talk_beside_a_killing_does(game):
    game.pm("Ben", "Hi Quill, protect Dan please. Thanks!")
    game.pm("Ann", text := "Shoot Cat, that claim was nonsense")
    assert inbox(game) == [("mail-with-order", text)]


@pytest.mark.parametrize("text", ["Protect Dan. Eve is cheating.", "Protect Dan. Tomorrow I'll protect Eve."])
def test_news_beside_a_harmless_order_reaches_the_gm_however_short(game, text):
    game.pm("Ben", text)
    assert inbox(game) == [("mail-with-order", text)]


def test_talk_is_the_gms_mail_and_thanks_get_no_answer(game):
    game.pm("Ann", "thanks!")
    game.pm("Ben", "My dog has eaten my notes")
    assert [kind for kind, _ in inbox(game)] == ["mail", "mail"]
    [(reader, letter)] = game.send().items()
    assert (reader, "not taken" in letter, "dog" in letter) == ("Ben", False, False)


def test_a_refused_cancellation_says_that_the_order_stands(game):
    game.pm("Ann", "shoot Dan")
    game.send()
    assert refusals(game.pm("Ann", "cancel my shot on Eve")) == ["cancels-another"]
    assert "still stands: [b]shoot Dan[/b]" in game.send()["Ann"]


def test_a_refusal_quotes_three_words_at_most(game):
    game.pm("Ben", "protect poor sweet Auntie Mabel")
    letter = game.send()["Ben"]
    assert "poor sweet Auntie" in letter
    assert "Mabel" not in letter


@pytest.mark.parametrize("text", ["shoot Dan", "Dan please", "cancel my shot"])
def test_an_order_on_the_next_day_is_told_that_it_was_late(game, text):
    game.night()
    assert refusals(game.pm("Ann", text)) == ["not-night"]
    assert "too late for Night 1" in game.send()["Ann"]
    assert inbox(game) == [("order-refused", text)]


def test_an_order_for_a_night_to_come_is_not_called_late(game):
    first_day = only(CAST, "day", ruleset="classic")
    first_day.pm("Ann", "shoot Dan")
    game.night()
    game.pm("Ann", "Night 2: shoot Dan")
    assert ["late" in each.send()["Ann"] for each in (first_day, game)] == [False, False]


def test_a_held_order_is_told_once_that_it_came_late(game):
    late = [game.message("inbox", "Ann", "shoot Dan"), game.message("inbox", "Ben", "thanks")]
    game.night()
    game.game.feed(late)
    [(reader, letter)] = game.send().items()
    assert (reader, "reached me too late" in letter) == ("Ann", True)
    game.post("Eve", "Good morning")
    assert game.send() == {}
    assert audit(log_of(game.game.lines())).fault is None


def test_that_letter_is_withdrawn_if_the_gm_counts_the_order_first(game):
    late = game.message("inbox", "Ann", "shoot Dan")
    game.night()
    game.game.feed([late])
    game.game.admit(game.game.inbox()[0].entry, anyway=True)
    assert "too late" not in game.send()["Ann"]
