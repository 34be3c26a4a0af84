"""Several games on one forum account."""

import sqlite3
from contextlib import closing

import pytest

from referee.game.acts import GmDeclaredEnding, GmReplacedPlayer
from tests.forums.standins.phpbb import PhpBB
from tests.service.campaign import Campaign, skirmish_file
from tests.service.stage import Stage

pytestmark = pytest.mark.slow


def has_order(game):
    return game.view("gm").board.cards[0].order is not None


def test_where_there_are_no_conversations_the_subject_tells_the_game(tmp_path):
    with PhpBB() as board:
        stage = Stage(board, tmp_path / "referee.db")
        one, two = stage.open("game", first="night"), stage.open("game-2", first="night")
        board.pm("Ann", "Tonight I will kill Gus")
        board.conversations()[0].title = "Re: The game-2: your role"
        stage.round()
    assert [has_order(game) for game in (one, two)] == [False, True]


def test_a_message_goes_to_the_game_it_was_for_and_to_no_other(stage):
    one, two = stage.open("first", first="night"), stage.open("second", first="night")
    stage.board.pm("Ann", "Tonight I will kill Gus", two.read().forum_state.conversations[0])
    stage.board.pm("Cat", "I will protect Dan")
    stage.round()
    assert [has_order(game) for game in (one, two)] == [False, True]
    assert not any(b"protect Dan" in line for game in (one, two) for line in game.lines())
    assert len(stage.told("Cat", "which game it was for")) == 2


def test_a_game_that_cannot_be_loaded_gives_no_message_to_another(stage):
    broken, sound = stage.open("first", first="night"), stage.open("second", first="night")
    stage.board.pm("Ann", "Tonight I will kill Gus", broken.read().forum_state.conversations[0])
    stage.board.pm("Cat", "I will protect Dan")
    with closing(sqlite3.connect(stage.database)) as connection, connection:
        connection.execute("DELETE FROM stored_events WHERE originator_id = 'first' AND originator_version = 5")
    stage.restart()
    stage.round()
    assert not any(b"kill Gus" in line or b"protect Dan" in line for line in sound.lines())
    assert stage.told("Cat", "which game it was for")


def test_a_reply_to_last_games_role_card_is_for_the_game_being_played(stage):
    over = stage.open("first")
    over.act(GmDeclaredEnding(()))
    playing = stage.open("second", first="night")
    stage.board.pm("Ann", "Tonight I will kill Gus", over.read().forum_state.conversations[0])
    stage.round()
    assert has_order(playing)


def test_one_who_was_replaced_out_of_a_game_is_no_longer_in_it(stage):
    left, playing = stage.open("first"), stage.open("second", first="night")
    stage.board.join("Zoe")
    left.act(GmReplacedPlayer(0, "Zoe"))
    stage.round()
    stage.board.pm("Ann", "Tonight I will kill Gus")
    stage.round()
    assert has_order(playing)


def test_after_a_restart_each_message_goes_where_it_went(stage):
    later = stage.open("first", cast="Hal queen, Ivy mayor, Jon mayor")
    stage.open("second", first="night")
    stage.board.pm("Cat", "I will protect Dan")
    stage.round()
    later.act(GmReplacedPlayer(1, "Cat"))
    stage.restart()
    stage.round()
    assert stage.told("Cat", "not taken") == []


def test_the_gms_hear_that_an_outsider_wrote_but_not_what(stage):
    games = stage.open("first"), stage.open("second")
    stage.board.pm("Zoe", "I would like to replace in")
    stage.round()
    assert [[matter.kind for matter in game.inbox()] for game in games] == [["outsider-wrote"]] * 2
    assert stage.told("Quill", "replace in") == []


def test_a_second_game_cannot_use_the_first_ones_thread(stage):
    first, second = stage.open("first"), stage.open("second")
    second.configure(first.settings)
    stage.round()
    assert (first.inbox(), 'The game "first" is using' in second.inbox()[0].detail) == ([], True)


def has_read(game, words):
    return any(words.encode() in line for line in game.lines())


def test_a_gms_message_goes_to_the_one_game_that_takes_their_commands(stage, skirmish):
    mafia, campaign, other = stage.open("mafia"), Campaign(stage, "ours"), Campaign(stage, "theirs", gm="Sage")
    stage.board.pm("Quill", "/say a storm is coming")
    stage.round()
    games = mafia, campaign.game, other.game
    assert [has_read(game, "a storm") for game in games] == [False, True, False]
    assert [game.inbox() for game in games] == [[]] * 3


def test_a_gm_who_plays_in_another_game_is_asked_which_and_is_heard_in_a_reply(stage, skirmish):
    campaign, mafia = Campaign(stage, "campaign", gm="Cat"), stage.open("mafia", first="night")
    stage.board.pm("Cat", "/say the butler did it")
    stage.round()
    assert len(stage.told("Cat", "which game it was for")) == 2
    stage.board.pm("Cat", "/say the cook did it", campaign.game.read().forum_state.conversations["gm"])
    stage.round()
    stage.restart()
    stage.round()
    assert [has_read(game, "the butler") for game in (campaign.game, mafia)] == [False, False]
    assert [has_read(game, "the cook") for game in (campaign.game, mafia)] == [True, False]


def test_a_gms_reply_to_an_alert_does_not_reach_the_game_that_they_play_in(tmp_path, skirmish):
    with PhpBB() as board:
        stage = Stage(board, tmp_path / "referee.db")
        mafia = stage.open("mafia", cast="Hal queen, Ivy mayor, Jon mayor")
        playing = stage.start("other", skirmish_file(service_on(board), gm="Sage").replace("Ann", "Quill"))
        board.pm("Quill", "I know that Hal is the queen")
        board.conversations()[0].title = "Re: The mafia: you are needed"
        stage.round()
    assert ([has_read(game, "Hal is the queen") for game in (mafia, playing)], mafia.inbox()) == ([True, False], [])


def service_on(board):
    board.join("Sage", "Ben")
    return f'[service]\nforum = "home"\nthread = {board.new_thread()}'


@pytest.mark.parametrize("names", [["first"], ["first", "second"]])
def test_hidden_role_games_make_nothing_of_their_gms_message(stage, names):
    games = [stage.open(name, first="night") for name in names]
    stage.round()
    posts = len(stage.board.posts)
    stage.board.pm("Quill", "Tonight I will kill Gus")
    stage.round()
    assert (len(stage.board.posts), [game.inbox() for game in games]) == (posts + 1, [[]] * len(games))
