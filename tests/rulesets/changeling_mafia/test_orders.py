import pytest

from referee.kits.hidden_role.acts import GmRemovedPlayer
from tests.table import only, refusals, table


def test_c4_the_latest_order_stands_and_a_refused_one_leaves_it():
    night = table("Ann queen, Ben doctor").night("Ann: kill Uma", "Ann: kill Vic", "Ann: don't kill Wes")
    assert night.removed == ["Vic"]
    assert night.refused == [("Ann", "negated")]
    assert "still stands: [b]kill Vic[/b]" in night.letters["Ann"]


def test_c4_pass_takes_an_order_back():
    assert table("Ann mad-mare").night("Ann: kill Uma", "Ann: pass").removed == []


@pytest.mark.parametrize(
    ("sender", "text", "reason"),
    [
        ("Ben", "douse Cat", "not-your-order"),
        ("Ben", "protect Ben", "names-self"),
        ("Ben", "protect myself", "names-self"),
        ("Ben", "protect Uma", "target-is-out"),
        ("Ben", "protect Humphrey", "unknown-name"),
        ("Ben", "protect", "missing-name"),
        ("Ben", "protect Cat. protect Dan.", "two-orders"),
        ("Ben", "Night 1: protect Cat", "not-for-tonight"),
        ("Ben", "vote Ann", "vote-in-private"),
        ("Ben", "note: hello", "text-not-yours"),
        ("Ben", "will: " + "x" * 2001, "too-long"),
        ("Cat", "switch Dan and Dan", "same-name-twice"),
        ("Dan", "reveal", "no-use-left"),
        ("Uma", "lock", "you-are-out"),
    ],
)
def test_c4_an_order_that_cannot_be_carried_out_is_refused_with_its_reason(sender, text, reason):
    game = table("Ann queen, Ben doctor, Cat taxi-driver, Dan mayor")
    game.night("Ann: kill Uma", "Dan: reveal")
    game.day()
    assert refusals(game.pm(sender, text)) == [reason]
    assert "That was not taken" in game.send()[sender]


def test_c4_a_refusal_does_not_tell_whether_a_role_is_in_play():
    answers = []
    for other in ("arsonist", "luna"):
        game = table(f"Ann doctor, Ben {other}")
        game.pm("Ann", "douse Ben")
        answers.append(game.send())
    assert answers[0] == answers[1]


def test_c4_a_quoted_order_is_not_given_again():
    game = table("Ann mad-mare")
    assert game.night("Ann: [quote]kill Uma[/quote] Sorry, I meant: kill Vic").removed == ["Vic"]


def test_c5_killers_strike_in_the_order_of_their_steps():
    game = table("Ann mad-mare, Ben mare-do-well, Cat queen, Dan assassin, Eve celestia")
    night = game.night("Ann: kill Uma", "Ben: kill Ann", "Cat: kill Vic", "Dan: superkill Cat", "Eve: banish Dan")
    assert night.removed == ["Ann", "Dan", "Vic"]


def test_c5_within_a_step_ponies_act_in_sign_up_order():
    assert table("Ann mad-mare, Ben mad-mare").night("Ben: kill Ann", "Ann: kill Ben").removed == ["Ben"]


def test_c5_all_who_look_have_arrived_before_anyone_looks():
    night = table("Ann lunar-guard, Ben royal-guard, Cat detective").night(
        "Ann: watch Uma", "Ben: check Uma", "Cat: follow Uma"
    )
    assert night.told("Ann") == ["saw Ben Cat"]


def test_c6_one_who_is_saved_loses_a_later_action_and_spends_nothing():
    game = table("Ann queen, Ben doctor, Cat mare-do-well, Dan lunar-guard")
    night = game.night("Ann: kill Cat", "Ben: protect Cat", "Cat: kill Uma", "Dan: watch Uma")
    assert night.removed == []
    assert night.told("Dan") == ["saw"]
    assert game.card("Cat").powers[0].left == 2


def test_c6_what_a_pony_did_before_it_died_stands():
    night = table("Ann queen, Ben doctor").night("Ben: protect Uma", "Ann: kill Ben", "Zed: kill Uma")
    assert night.removed == ["Ben"]
    assert night.told("Ben") == ["patient-saved"]


def test_c7_immunity_stops_ordinary_attacks_and_gives_no_reason():
    night = table("Ann luna, Ben queen").night("Ben: kill Ann", "Zed: kill Ann")
    assert (night.removed, night.told("Ben"), night.told("Zed")) == ([], ["attack-failed"], ["attack-failed"])
    assert night.told("Ann") == []


def test_c7_immunity_stops_nothing_else():
    game = table("Ann luna, Ben show-mare, Cat assassin, Dan queen, Eve luna")
    night = game.night("Ben: block Ann", "Ann: dreamwalk Dan", "Cat: superkill Eve")
    assert (night.removed, night.told("Ann")) == (["Eve"], ["chloroform"])


def test_c7_a_second_killer_finds_a_corpse():
    assert table("Ann queen").night("Ann: kill Uma", "Zed: kill Uma").told("Zed") == ["already-dead"]


def test_c8_the_blocked_are_told_with_or_without_an_order():
    night = table("Ann show-mare, Ben seducer, Cat show-mare, Dan queen").night(
        "Ann: block Zed", "Ben: block Zed", "Cat: block Uma", "Zed: kill Vic"
    )
    assert (night.removed, night.told("Zed"), night.told("Uma")) == ([], ["chloroform-doubled"], ["chloroform"])


def test_c9_a_block_on_a_blocker_does_nothing_and_is_not_felt():
    night = table("Ann seducer, Ben show-mare, Cat queen").night("Ann: block Ben", "Ben: block Cat", "Cat: kill Uma")
    assert (night.removed, night.told("Ben")) == ([], [])


def test_c10_an_early_block_lands_on_the_pony_named():
    game = table("Ann show-mare, Ben taxi-driver")
    night = game.night("Ann: block Uma", "Uma: lock", "Ben: switch Uma and Vic", "Zed: kill Vic")
    assert (night.removed, night.told("Uma"), night.told("Vic")) == (["Uma"], ["moved", "chloroform"], ["moved"])


def test_c10_a_late_block_goes_through_a_ride_and_undoes_nothing():
    night = table("Ann show-mare, Ben taxi-driver").night("Ann: block Uma", "Ben: switch Ben and Uma", "Zed: kill Ben")
    assert (night.removed, night.told("Ben")) == (["Uma"], ["moved", "chloroform"])


def test_c11_a_locked_door_keeps_out_attacks_and_fuel():
    night = table("Ann arsonist").night("Uma: lock", "Ann: douse Uma", "Zed: kill Uma")
    assert (night.removed, night.announced) == ([], [])


def test_c11_a_locked_door_does_not_stop_banishment_or_a_check():
    night = table("Ann celestia, Ben royal-guard").night("Uma: lock", "Vic: lock", "Ann: banish Uma", "Ben: check Vic")
    assert (night.removed, night.told("Ben")) == (["Uma"], ["alignment not-a-threat"])


def test_c12_a_lock_comes_back_once_however_many_it_stops():
    game = table("Ann queen")
    assert game.night("Uma: lock", "Ann: kill Uma", "Zed: kill Uma").told("Uma") == ["lock-returned"]
    assert game.night("Uma: lock", "Ann: kill Vic").refused == []
    assert game.night("Uma: lock").refused == [("Uma", "no-use-left")]


def test_c12_an_orphans_visit_does_not_bring_a_lock_back():
    assert table("Ann orphan parent=Vic").night("Uma: lock", "Ann: visit Uma").told("Uma") == []


def test_c13_passengers_are_told_and_the_driver_learns_nothing():
    night = table("Ann taxi-driver, Ben luna").night("Ann: switch Ben and Uma")
    assert (night.told("Ben"), night.told("Uma"), night.told("Ann")) == (["moved"], ["moved"], [])


def test_c14_rides_follow_one_another():
    game = table("Ann taxi-driver, Ben taxi-driver")
    assert game.night("Ann: switch Uma and Vic", "Ben: switch Vic and Wes", "Zed: kill Wes").removed == ["Uma"]


def test_c14_a_killer_can_find_itself_in_the_bed():
    assert table("Ann taxi-driver").night("Ann: switch Zed and Uma", "Zed: kill Uma").removed == ["Zed"]


def test_c14_a_result_carries_the_name_that_was_given():
    night = table("Ann taxi-driver, Ben royal-guard, Cat drone").night("Ann: switch Cat and Uma", "Ben: check Uma")
    assert "Uma is a changeling" in night.letters["Ben"]
    assert "Cat" not in night.letters["Ben"]


def test_c15_a_ride_fails_at_each_locked_door():
    night = table("Ann taxi-driver").night("Ann: switch Uma and Vic", "Uma: lock", "Vic: lock")
    assert [night.told(name) for name in ("Ann", "Uma", "Vic")] == [
        ["ride-failed"],
        ["lock-returned"],
        ["lock-returned"],
    ]


def test_c16_killers_and_doctors_notice_a_stranger_but_others_do_not():
    game = table("Ann taxi-driver, Ben assassin, Cat doctor, Dan arsonist, Eve celestia, Fay queen")
    night = game.night(
        "Ann: switch Uma and Vic", "Ben: superkill Uma", "Cat: heal Vic", "Dan: douse Vic", "Eve: banish Vic"
    )
    assert [night.told(name) for name in ("Ben", "Cat", "Dan", "Eve")] == [["stranger"], ["stranger"], [], []]


def test_c17_a_doctor_saves_from_every_ordinary_attack_and_does_not_count_them():
    night = table("Ann queen, Ben doctor").night("Ben: protect Uma", "Ann: kill Uma", "Zed: kill Uma")
    assert (night.removed, night.told("Uma"), night.told("Ben")) == ([], ["saved"], ["patient-saved"])


def test_c18_a_patient_who_needed_no_saving_keeps_its_action():
    night = table("Ann luna, Ben doctor").night("Ben: protect Ann", "Zed: kill Ann", "Ann: dreamwalk Zed")
    assert (night.told("Ben"), night.told("Ann")) == (["patient-fine"], ["role mad-mare"])


def test_c19_a_ride_does_not_let_a_doctor_protect_itself():
    game = table("Ann doctor, Ben taxi-driver")
    assert game.night("Ben: switch Ann and Uma", "Ann: protect Uma", "Zed: kill Uma").removed == ["Ann"]


def test_c20_a_doctor_does_not_stop_banishment():
    assert table("Ann doctor, Ben celestia").night("Ann: protect Uma", "Ben: banish Uma").removed == ["Uma"]


@pytest.mark.parametrize(("house", "removed"), [("false", ["Uma"]), ("true", [])])
def test_c20_the_house_says_whether_a_doctor_stops_a_superkill(house, removed):
    game = table("Ann doctor, Ben assassin, Cat queen", more=f"[house_rules]\ndoctor_stops_superkill = {house}")
    assert game.night("Ann: protect Uma", "Ben: superkill Uma").removed == removed


def test_an_order_lapses_when_its_target_leaves_in_the_night():
    game = only("Ann queen, Ben doctor, Cat mayor, Dan detective, Eve show-mare")
    game.pm("Ann", "kill Ben")
    game.game.act(GmRemovedPlayer(game.seat("Ben")))
    assert "can no longer be carried out" in game.send()["Ann"]
    assert game.card("Ann").order is None
