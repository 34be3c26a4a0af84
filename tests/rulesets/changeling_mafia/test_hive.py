import pytest

from tests.table import refusals, table


def lynch(game, name):
    voters = [each for each in game.living if each != name][: len(game.living) // 2 + 1]
    return game.day(*(f"{voter}: vote {name}" for voter in voters))


def test_c21_the_report_is_the_same_whoever_carries_out_the_kill():
    reports = {table("Ann queen, Ben drone").night(f"{killer}: kill Uma").report for killer in ("Ann", "Ben")}
    assert len(reports) == 1


def test_c21_a_hybrid_cannot_be_drained_but_can_be_killed():
    game = table("Ann queen, Ben hybrid")
    assert game.night("Ann: kill Ben").removed == []
    assert game.night("Zed: kill Ben").removed == ["Ben"]


def test_c22_the_killer_hears_of_the_order_at_once():
    game = table("Ann queen, Ben skulk")
    game.pm("Ann", "order Ben to kill Uma")
    assert "orders you to kill Uma" in game.send()["Ben"]
    game.pm("Ann", "pass")
    assert "taken back her order" in game.send()["Ben"]


def test_c22_a_killer_under_orders_may_only_pass():
    game = table("Ann queen, Ben skulk")
    game.pm("Ann", "order Ben to kill Uma")
    assert refusals(game.pm("Ben", "check Vic")) == []
    game.pm("Ben", "kill Uma")
    answers = [refusals(game.pm("Ben", text)) for text in ("check Vic", "kill Vic", "kill Uma", "pass", "check Vic")]
    assert answers == [["under-orders"], ["under-orders"], [], [], []]


@pytest.mark.parametrize(("blocked", "removed"), [("Ann", ["Uma"]), ("Ben", [])])
def test_c22_only_blocking_the_killer_stops_an_order_and_no_one_steps_in(blocked, removed):
    game = table("Ann queen, Ben skulk, Cat drone, Dan show-mare")
    night = game.night("Cat: kill Vic", "Ann: order Ben to kill Uma", "Ben: kill Uma", f"Dan: block {blocked}")
    assert night.removed == removed


def test_c22_the_queen_commands_only_her_own_hive():
    game = table("Ann queen, Ben drone hive=ember")
    assert (
        game.night("Ann: order Ben to kill Uma", "Ann: order Vic to kill Uma").refused
        == [("Ann", "not-of-your-hive")] * 2
    )


@pytest.mark.parametrize(
    ("orders", "victim"),
    [
        (["Cat: kill Vic", "Ben: kill Uma", "Ann: order Ben to kill Uma"], "Uma"),
        (["Cat: kill Vic", "Ann: kill Wes"], "Wes"),
        (["Cat: kill Vic", "Ben: kill Uma"], "Vic"),
        (["Cat: kill Vic", "Ben: kill Uma", "Cat: kill Wes"], "Uma"),
        (["Ann: order Ben to kill Uma", "Ben: kill Vic"], "Vic"),
    ],
)
def test_c23_one_kill_counts(orders, victim):
    assert table("Ann queen, Ben skulk, Cat drone").night(*orders).removed == [victim]


def test_c23_a_changeling_whose_kill_does_not_count_stays_at_home():
    night = table("Ann queen, Ben drone, Cat detective").night("Ben: kill Uma", "Ann: kill Vic", "Cat: follow Ben")
    assert (night.told("Cat"), night.told("Ben")) == (["saw"], [])


def test_c24_a_superkill_ignores_a_block_and_spends_a_use_even_on_a_corpse():
    game = table("Ann assassin, Ben queen, Cat show-mare, Dan celestia")
    assert game.night("Cat: block Ann", "Ann: superkill Ben").removed == ["Ben"]
    assert game.night("Dan: banish Uma", "Ann: superkill Uma").removed == ["Uma"]
    assert game.night("Ann: superkill Vic").refused == [("Ann", "no-use-left")]


def test_c24_a_disguised_superkill_reads_just_like_the_real_thing():
    cast = "Ann assassin, Ben queen"
    assert table(cast).night("Ann: superkill Uma as Mad Mare").report == table(cast).night("Zed: kill Uma").report


def test_c24_a_superkill_passed_off_as_fire_leaves_its_note_in_the_open():
    report = table("Ann assassin, Ben queen").night("Ann: superkill Uma as arsonist\nnote: burn").report
    assert "[quote]burn[/quote]" in report
    assert "left a note by" not in report


def test_c25_an_assassin_with_the_hives_kill_is_an_ordinary_attacker():
    game = table("Ann assassin, Ben queen, Cat lunar-guard")
    night = game.night("Ann: kill Uma", "Uma: lock", "Cat: watch Uma")
    assert (night.removed, night.told("Cat")) == ([], ["saw Ann"])
    assert game.card("Ann").powers[0].left == 2


def test_c26_the_first_seducer_succeeds_after_a_lynch_and_stops_seducing():
    game = table("Ann queen, Ben seducer, Cat seducer", first="day")
    day = lynch(game, "Ann")
    assert (day.told("Ben"), day.told("Cat")) == (["became queen"], [])
    assert "Ben: Changeling Queen" in day.letters["Cat"]
    assert game.night("Ben: block Uma", "Zed: kill Ben").refused == [("Ben", "not-your-order")]
    assert "Ben" in game.living


def test_c26_succession_is_checked_at_the_deal():
    assert table("Ann seducer, Ben skulk").card("Ann").role == "queen"


def test_c26_with_no_queen_a_drone_kills_or_failing_that_an_assassin():
    night = table("Ann assassin, Ben drone").night("Ann: kill Uma", "Ben: kill Vic")
    assert (night.refused, night.removed) == ([("Ann", "not-the-killer")], ["Vic"])
    assert table("Ann assassin, Ben skulk").night("Ann: waive", "Ben: waive", "Ann: kill Uma").removed == ["Uma"]


def test_c27_promotion_works_by_day_at_once_and_the_brood_is_told():
    game = table("Ann skulk, Ben defiler", first="day")
    game.pm("Ann", "promote myself")
    assert "Ann has promoted Ann" in game.send()["Ben"]
    night = game.night("Ann: check Uma", "Ann: kill Uma", "Ben: promote Ben")
    assert (night.refused, night.removed) == ([("Ann", "not-your-order"), ("Ben", "hive-has-killer")], ["Uma"])


def test_c27_promoting_is_not_the_senders_action_but_ends_the_drones_old_order():
    night = table("Ann skulk, Ben skulk").night("Ann: check Uma", "Ben: check Vic", "Ann: promote Ben")
    assert (night.told("Ann"), night.told("Ben")) == (["role background-pony"], ["became drone"])


def test_c27_a_waiver_needs_every_living_member():
    game = table("Ann skulk, Ben defiler, Cat deceiver")
    game.night("Ann: waive", "Ben: waive", "Zed: kill Cat")
    assert refusals(game.pm("Ann", "promote Ben")) == ["hive-has-waived"]
    assert table("Ann skulk, Ben defiler").night("Ann: waive", "Ben: promote Ann").refused == []


def test_c28_the_last_changeling_may_kill_or_use_its_own_ability():
    game = table("Ann skulk, Ben defiler")
    assert game.night("Ann: waive", "Ben: waive", "Zed: kill Ben").told("Ann") == ["became crazed"]
    assert game.night("Ann: check Zed").told("Ann") == ["role mad-mare"]
    assert game.night("Ann: kill Uma", "Zed: kill Ann").removed == ["Ann", "Uma"]


def test_c28_a_lone_queen_does_not_go_crazed():
    assert table("Ann queen, Ben drone").night("Zed: kill Ben").told("Ann") == []


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("visit Uma disguised as Vic", []),
        ("visit Uma", ["missing-name"]),
        ("visit Uma and Vic", ["missing-name"]),
        ("visit Uma as Uma", ["same-name-twice"]),
        ("visit Uma as Ann", ["names-self"]),
    ],
)
def test_c29_a_deceiver_must_say_which_name_is_which(text, reasons):
    assert refusals(table("Ann deceiver, Ben queen").pm("Ann", text)) == reasons


def test_c30_a_defiled_body_has_no_role_will_or_note():
    game = table("Ann defiler, Ben queen")
    night = game.night("Uma: will: my secret", "Zed: kill Uma\nnote: ha ha", "Ann: defile Uma")
    assert night.removed == ["Uma"]
    assert not any(
        text in night.report + night.letters["opening"] for text in ("Background Pony", "my secret", "ha ha")
    )
    assert game.card("Ann").powers[0].left == 0


def test_c30_a_defiler_who_is_killed_later_still_defiles():
    night = table("Ann defiler, Ben queen").night("Ann: defile Uma", "Ben: kill Uma", "Zed: kill Ann")
    assert night.removed == ["Ann", "Uma"]
    assert "Background Pony" not in night.report


def test_c30_banishment_leaves_nothing_to_defile():
    game = table("Ann defiler, Ben queen, Cat celestia")
    assert "Background Pony" in game.night("Ann: defile Uma", "Cat: banish Uma").report
    assert game.card("Ann").powers[0].left == 1
