"""Whole games of each ruleset, served on a forum and then audited."""

import pytest

from referee.app.rulesets import settings_from
from referee.reading.tables import Table
from tests.audit.forgery import audited
from tests.table import game_file

pytestmark = pytest.mark.slow


def serve(stage, ruleset, cast, first):
    stage.board.join("Quill", *(seat.split()[0] for seat in cast.split(",")))
    thread = stage.threads["game"] = stage.board.new_thread()
    more = f'markup = "{stage.forum.limits.markup}"\n[service]\nforum = "home"\nthread = {thread}'
    game = stage.referee.open(
        settings_from(Table.parse(game_file(cast, first, more, ruleset), "game"), "game"), start=True
    )
    stage.round()
    return game


def finished(stage, game, folder):
    """The winners of a game that has left nothing undone, and that passes its audit."""
    stage.round()
    assert game.outbox() == game.inbox() == []
    assert audited(folder, game.lines()).fault is None
    return [game.view().seats[seat].name for seat in game.view().ending.winners]


def test_a_royal_wedding_runs_through_its_windows_unattended(any_stage, tmp_path):
    stage = any_stage
    cast = "Ann queen, Ben changeling, Cat witch, Dan hunter, Eve seer, Fay pony, Gus pony"
    game = serve(stage, "royal-wedding", cast, "night")
    stage.board.pm("Ann", "Tonight I will kill Dan")
    stage.round(hours=21)
    assert stage.told("Cat", "victim is Dan")
    assert len(stage.posted("Witching Hour 1 begins")) == 1
    assert not stage.posted("Dan is")
    stage.board.pm("Cat", "I think I will poison Ben")
    stage.round(hours=3)
    assert not stage.posted("is missing")
    stage.round(hours=2)
    assert stage.posted("is missing")[0].count("is missing") == 2
    stage.board.pm("Dan", "I would like to shoot Gus")
    stage.round(hours=5)
    assert stage.posted("Nomination Round 1 begins")
    stage.post("Eve", "I have seen enough.\n/nominate Ann")
    stage.round(hours=25)
    stage.vote("Ann", "Cat", "Eve", "Fay")
    stage.round()
    assert game.view().ending is None
    stage.round(hours=25)
    assert finished(stage, game, tmp_path) == ["Cat", "Dan", "Eve", "Fay", "Gus"]


def test_a_classic_game_runs_unattended(any_stage, tmp_path):
    stage = any_stage
    game = serve(stage, "classic", "Ann goon, Ben 1-shot-cop, Cat neighbour, Dan neighbour, Eve townie", "night")
    stage.board.pm("Ann", "Tonight I will kill Eve")
    stage.board.pm("Ben", "Please investigate Ann")
    stage.round(hours=25)
    assert stage.told("Ben", "Ann is Mafia")
    assert not stage.posted("is Mafia")
    assert "chat/circle/neighbours" in game.read().outbox.latest
    stage.vote("Ann", "Ben", "Cat", "Dan")
    stage.round()
    assert finished(stage, game, tmp_path) == ["Ben", "Cat", "Dan", "Eve"]


def test_a_campaign_runs_in_two_threads_with_a_gm_who_rolls_in_private(any_stage, tmp_path):
    stage, board = any_stage, any_stage.board
    board.join("Quill", "Ann", "Ben")
    main, cave = board.new_thread(), board.new_thread(by="Quill")
    top = f'ruleset = "freeform"\ngm = "Quill"\nplayers = ["Ann", "Ben"]\nmarkup = "{stage.forum.limits.markup}"'
    game = stage.start("game", f'{top}\n[service]\nforum = "home"\nthread = {main}\nthreads = [{cave}]')
    board.post("Ann", main, "/create Aria")
    board.post("Ben", main, "/create Bolt")
    board.post("Quill", cave, "Mind the pit!\n/ask everyone /roll 1d20+77")
    board.pm("Quill", "/roll 1d6+4321 for the trap")
    stage.round()
    in_main = board.texts(main)[1:]
    stage.round(hours=43)
    stage.round(hours=6)
    asked, reminded, rolled = board.texts(cave, by=board.account)
    assert ("77" in asked, "deadline" in reminded, "Aria" in rolled and "Bolt" in rolled) == (True, True, True)
    assert board.texts(main)[1:] == in_main
    assert [post.topic.members for post in board.posts.values() if "for the trap" in post.text] == [
        [board.user("Quill"), board.referee],
        [board.referee, board.user("Quill")],
    ]
    assert {matter.kind for matter in game.inbox()} == {"new-character"}
    assert (game.outbox(), audited(tmp_path, game.lines()).fault) == ([], None)
