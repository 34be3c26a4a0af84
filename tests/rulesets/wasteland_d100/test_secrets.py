from tests.rulesets.wasteland_d100.wasteland import conditions, count, fight, party

PRIVATE = 'sheets = "private"'


def test_an_attack_on_an_npc_reads_the_same_whatever_its_sheet_says():
    plain, armoured = party(), party()
    armoured.whisper("Quill", "/set Raider evasion 17, dt 3, dr 90, hp 1")
    replies = [game.say("Ann", "/attack Raider", dice=[2, 20, 3, 4]) for game in (plain, armoured)]
    assert replies[0].text == replies[1].text
    assert "was 43 (guns 60, -17 evasion of Raider)" in replies[1].letters["gm"].replace("[b]", "").replace("[/b]", "")
    assert set(replies[1].letters) == {"thread", "gm"}


def test_an_npcs_roll_shows_its_dice_and_no_number_of_its_sheet():
    reply = fight(order="Raider").gm("/as Raider /attack Moss", dice=[12, 2])
    assert "Raider attacks Moss with Pipe: rolls 12: success." in reply.text
    assert "45" not in reply.text
    assert "AP" not in reply.text


def test_a_private_sheets_numbers_go_to_its_player_and_a_foes_only_to_the_gm():
    game = party(more=PRIVATE)
    game.whisper("Quill", "/set Moss evasion 13")
    reply = game.say("Ann", "/attack Moss", dice=[80])
    assert reply.text == "Ember attacks Moss with Pistol: rolls 80: failure."
    assert "guns 60" in reply.letters["Ann"]
    assert "13" not in reply.letters["Ann"]
    assert "-13 evasion" in reply.letters["gm"]
    assert "Ben" not in reply.letters


def test_what_is_done_on_a_private_sheet_is_only_glimpsed():
    game = party(more=PRIVATE)
    reply = game.say("Ben", "/knack Green Hoof\n/task digging 17 ap halves\n/work\n/sleep")
    assert not any(char.isdigit() for char in reply.text)
    assert "Moss uses a knack." in reply.text
    assert "6 of 17 AP" in reply.letters["Ben"]
    assert game.game.view().board.scene.tasks == {}
    assert list(game.game.view(game.seat("Ben")).board.scene.tasks) == ["Moss"]
    assert game.gm("/time 4 hours").text == "Time passes: 4 hours. It is day 1, 4 hours in."


def test_asking_for_a_hint_tells_nothing_of_a_closed_sheet():
    game = party(more=PRIVATE)
    game.whisper("Quill", "/set Moss wis 2")
    game.whisper("Ann", "/hint Moss")


def test_rolled_attributes_are_private_where_sheets_are():
    assert "thread" not in party(more=PRIVATE).say("Cat", "/attributes").letters


def test_a_secret_roll_leaves_no_mark_on_a_players_sheet():
    game = party()
    game.gm("/set Ember rattled")
    reply = game.whisper("Quill", "/group Ember /check per easy", dice=[99, 99])
    assert set(reply.letters) == {"gm"}
    assert '"/mishap Ember"' in reply.letters["gm"]
    assert conditions(game, "Ember") == ["rattled"]


def test_an_unseen_npc_is_not_named_by_what_it_does():
    game = party()
    game.whisper(
        "Quill", "/npc Sniper: mana 5, weapon Rifle = 1d10 70\n/as Sniper /knack Hide minor\n/task aiming 9 ap"
    )
    replies = [
        game.gm("/as Sniper\n/secret /attack Moss", dice=[20, 6]),
        game.gm("/time 1 hour\n/order Ember\n/stop\n/status"),
        game.whisper("Quill", "/task Moss aid 4 ap heals Sniper 5", refused="unseen"),
        game.say("Ann", "/hint"),
    ]
    assert count(game, "Moss", "hp") == 34
    assert [text for reply in replies for to, text in reply.letters.items() if to != "gm" and "Sniper" in text] == []


def test_a_patient_is_not_told_the_name_of_a_closed_sheets_task():
    game = party()
    game.gm("/damage Ember 20")
    game.whisper("Quill", "/npc Ghost: ap 9\n/task Ghost haunting 8 ap heals Ember 10")
    text = game.whisper("Quill", "/as Ghost /work halves").text
    assert "Ember regains 5 hp" in text
    assert "haunting" not in text
