import pytest

from tests.table import only, table

ORPHAN = "Ann orphan parent=Yul"


@pytest.mark.parametrize(("host", "notice"), [("Uma", "taken-in"), ("Zed", "turned-away"), ("Ben", "turned-away")])
def test_c31_only_a_townspony_takes_an_orphan_in(host, notice):
    assert table(f"{ORPHAN}, Ben orphan parent=Yul").night(f"Ann: visit {host}").told("Ann") == [notice]


@pytest.mark.parametrize(
    ("orders", "removed"),
    [
        (["Zed: kill Ann"], ["Ann", "Uma"]),
        (["Zed: kill Uma"], ["Uma"]),
        (["Zed: kill Ann", "Ben: protect Ann"], []),
        (["Zed: kill Ann", "Ben: protect Uma"], ["Ann"]),
        (["Zed: kill Ann", "Uma: lock"], []),
        (["Zed: kill Vic", "Cat: switch Ann and Vic"], ["Ann", "Uma"]),
        (["Zed: kill Ann", "Cat: switch Uma and Vic"], ["Ann", "Uma"]),
        (["Zed: kill Vic", "Cat: switch Ann and Vic", "Uma: lock"], ["Vic"]),
    ],
)
def test_c31_what_reaches_an_orphan_reaches_its_host_and_each_is_defended_apart(orders, removed):
    assert table(f"{ORPHAN}, Ben doctor, Cat taxi-driver").night("Ann: visit Uma", *orders).removed == removed


def test_c31_a_check_gives_the_hosts_result_second_and_unnamed():
    night = table(f"{ORPHAN}, Ben luna").night("Ann: visit Uma", "Ben: dreamwalk Ann")
    assert night.told("Ben") == ["role orphan", "role background-pony"]
    assert "Uma" not in night.letters["Ben"]


def test_c31_a_hosts_own_action_does_not_spread_back_and_nothing_spreads_between_orphans():
    game = table(f"{ORPHAN}, Ben orphan parent=Yul, Cat mare-do-well")
    assert game.night("Ann: visit Cat", "Ben: visit Cat", "Cat: kill Ann").removed == ["Ann"]


def test_c31_lodging_outlasts_the_orphan():
    game = table(f"{ORPHAN}, Ben assassin, Cat queen, Dan royal-guard, Eve doctor")
    night = game.night("Ann: visit Uma", "Cat: kill Ann", "Eve: protect Uma", "Dan: check Ann")
    assert night.told("Dan") == ["no-result", "alignment not-a-threat"]


def test_c32_an_attack_on_the_host_waits_and_may_be_lost_meanwhile():
    game = table(f"{ORPHAN}, Ben drone, Cat mare-do-well")
    night = game.night("Ann: visit Uma", "Ben: kill Uma", "Cat: kill Ben", "Zed: kill Ann")
    assert night.removed == ["Ann", "Ben", "Uma"]
    assert night.told("Zed") == []
    assert "Mad Mare" in night.report
    assert "drained" not in night.letters["opening"]


def test_c33_nothing_spreads_between_a_doctor_and_the_orphan_it_protects():
    night = table(f"{ORPHAN}, Ben doctor, Cat assassin, Dan queen").night(
        "Ann: visit Ben", "Ben: heal Ann", "Cat: superkill Ann"
    )
    assert (night.removed, night.told("Ben"), night.told("Ann")) == (["Ann"], ["met Ann"], ["taken-in", "met Ben"])


def test_c33_a_blocked_doctor_meets_no_one():
    night = table(f"{ORPHAN}, Ben doctor, Cat show-mare").night(
        "Ann: visit Ben", "Ben: heal Ann", "Cat: block Ben", "Zed: kill Ann"
    )
    assert (night.removed, night.told("Ann")) == (["Ann", "Ben"], ["taken-in"])


def test_c34_an_orphan_takes_a_dead_parents_role_with_fresh_uses():
    game = table("Ann orphan parent=Ben, Ben mare-do-well")
    night = game.night("Ann: visit Ben", "Ben: kill Uma", "Zed: kill Ben")
    assert (night.told("Ann"), night.announced) == (["taken-in", "became mare-do-well"], ["reunion"])
    assert game.card("Ann").powers[0].left == 2


def test_c34_a_dead_orphan_is_not_adopted():
    assert table("Ann orphan parent=Uma").night("Ann: visit Uma", "Zed: kill Ann").announced == []


def test_c35_fire_finds_the_doused_wherever_they_sleep_and_takes_an_orphans_host():
    game = table(f"{ORPHAN}, Ben arsonist, Cat taxi-driver, Dan doctor")
    assert game.night("Ben: douse Ann").told("Ann") == []
    night = game.night("Ben: ignite", "Ann: visit Uma", "Cat: switch Ann and Vic", "Dan: protect Ann")
    assert night.removed == ["Ann", "Uma"]


def test_c35_dousing_starts_afresh_after_a_fire():
    game = table("Ann arsonist")
    game.night("Ann: douse Uma")
    game.night("Ann: ignite")
    assert game.card("Ann").doused == ()


def test_c35_each_arsonist_has_its_own_fuel_and_notes_are_tied_to_no_one():
    game = table("Ann arsonist, Ben arsonist")
    night = game.night("Ann: douse Uma\nnote: burn, baby", "Ben: douse Vic")
    fuels = {game.card(name).fuel for name in ("Ann", "Ben")}
    assert len(fuels) == 2
    assert all(fuel in night.report for fuel in fuels)
    assert "[quote]burn, baby[/quote]" in night.report


def test_c35_a_death_by_fire_changes_only_the_wording():
    days = [
        only("Ann arsonist, Ben doctor, Cat mayor", first="day").day(*asked, "Ben: vote Ann", "Cat: vote Ann")
        for asked in ([], ["Ann: death by fire, please"])
    ]
    assert days[0].removed == days[1].removed == ["Ann"]
    assert days[0].report != days[1].report


def test_c36_a_remembered_queen_is_a_drone_while_the_hive_has_one():
    game = table("Ann amnesiac, Ben queen, Cat seducer, Dan celestia")
    game.night("Dan: banish Ben")
    night = game.night("Ann: remember Ben")
    assert (night.told("Ann"), night.announced) == (["became drone"], ["remembered"])
    assert "Cat: Changeling Queen" in night.letters["Ann"]
    assert "Ann: Changeling Drone" in night.letters["Cat"]
    assert "Ben" not in night.letters


def test_c36_a_hidden_role_cannot_be_remembered():
    game = table("Ann amnesiac, Ben queen, Cat defiler")
    game.night("Ben: kill Uma", "Cat: defile Uma")
    assert game.night("Ann: remember Uma", "Ann: remember Vic").refused == [("Ann", "role-not-public")] * 2


@pytest.mark.parametrize(("target", "kept"), [("Uma", True), ("Ann", False), ("Cat", False)])
def test_c36_a_remembered_executioner_keeps_its_target_or_draws_another(target, kept):
    game = table(f"Ann amnesiac, Ben executioner target={target}, Cat mayor, Dan queen")
    game.night("Dan: kill Cat", "Zed: kill Ben")
    game.night("Ann: remember Ben")
    [drawn] = game.names([game.card("Ann").bonds["target"]])
    assert game.card("Ann").role == "executioner"
    assert drawn == target if kept else drawn in ("Uma", "Vic", "Wes", "Yul")


def test_c36_a_remembered_mayor_must_reveal_afresh():
    game = table("Ann amnesiac, Ben mayor")
    game.night("Ben: reveal")
    game.night("Zed: kill Ben")
    assert game.night("Ann: remember Ben").announced == ["remembered mayor"]
    assert game.seat("Ann") not in game.game.view().board.votes


def test_c37_an_executioner_wins_even_from_the_grave():
    game = only("Ann executioner target=Ben, Ben queen, Cat doctor, Dan mayor, Eve detective")
    game.night("Ben: kill Ann")
    game.day("Cat: vote Ben", "Dan: vote Ben", "Eve: vote Ben")
    assert game.winners == ["Ann", "Cat", "Dan", "Eve"]


def test_c37_that_same_nights_checks_find_it_appeased():
    night = table("Ann executioner target=Uma, Ben luna").night("Zed: kill Uma", "Ben: dreamwalk Ann")
    assert night.told("Ben") == ["role appeased-executioner"]


@pytest.mark.parametrize(
    ("orders", "left"),
    [
        (["Ann: kill Uma"], 1),
        (["Ann: kill Uma", "Ben: protect Uma"], 1),
        (["Ann: kill Uma", "Uma: lock"], 2),
        (["Ann: kill Cat"], 2),
        (["Ann: kill Uma", "Cat: kill Uma"], 2),
    ],
)
def test_c38_mare_do_well_spends_a_use_on_a_death_or_a_save(orders, left):
    game = table("Ann mare-do-well, Ben doctor, Cat queen")
    game.night(*orders)
    assert game.card("Ann").powers[0].left == left
    assert game.game.view(0).board.cards[0].powers[0].left is None  # it would tell her why she failed


def test_c38_the_mad_mares_own_text_is_marked_as_hers():
    report = table("Ann queen").night("Zed: kill Uma\nstory: The changelings drained her.").report
    assert "The Mad Mare has left her own account of it:\n[quote]The changelings drained her.[/quote]" in report


def test_c39_a_lodged_orphan_takes_its_host_along_for_one_use():
    game = table(f"{ORPHAN}, Ben celestia")
    assert game.night("Ann: visit Uma", "Uma: lock", "Ben: banish Ann").removed == ["Ann", "Uma"]
    assert game.card("Ben").powers[0].left == 1


def test_c39_celestia_wins_only_by_banishing_luna_and_the_game_goes_on():
    game = table("Ann celestia, Ben luna, Cat luna, Dan assassin, Eve queen")
    game.night("Dan: superkill Cat")
    assert not game.card("Ann").won
    game.night("Ann: banish Ben")
    assert game.card("Ann").won
    assert game.winners is None
