import pytest

from tests.table import only, table

READINGS = {
    "not-a-threat": "background-pony doctor royal-guard lunar-guard detective show-mare mayor mare-do-well taxi-driver "
    "amnesiac luna queen",
    "changeling": "hybrid drone seducer skulk assassin deceiver defiler",
    "slightly-suspicious": "executioner mad-mare celestia",
    "arsonist": "arsonist",
}


@pytest.mark.parametrize(
    ("role", "reading"), [(role, key) for key, roles in READINGS.items() for role in roles.split()]
)
def test_c41_what_a_royal_guard_reads(role, reading):
    assert table(f"Ann royal-guard, Ben queen, Cat {role}").night("Ann: check Cat").told("Ann") == [
        f"alignment {reading}"
    ]


def test_c41_an_orphan_is_odd():
    assert table("Ann royal-guard, Ben orphan").night("Ann: check Ben").told("Ann") == ["alignment not-a-threat", "odd"]


def test_c41_only_luna_reads_the_dead_even_when_defiled():
    game = table("Ann skulk, Ben luna, Cat defiler, Dan queen")
    night = game.night("Dan: kill Uma", "Cat: defile Uma", "Ann: check Uma", "Ben: dreamwalk Uma")
    assert (night.told("Ann"), night.told("Ben")) == (["no-result"], ["role background-pony"])


def test_c42_a_watcher_stays_at_the_house_and_a_detective_follows_the_pony():
    game = table("Ann lunar-guard, Ben detective, Cat taxi-driver, Dan doctor")
    night = game.night("Cat: switch Dan and Uma", "Dan: protect Vic", "Ann: watch Uma", "Ben: follow Uma")
    assert (night.told("Ann"), night.told("Ben")) == (["saw Ben Cat"], ["saw Vic"])


def test_c42_a_lodged_orphan_brings_in_its_hosts_visitors_and_visits():
    game = table("Ann orphan parent=Yul, Ben doctor, Cat lunar-guard, Dan detective, Eve royal-guard")
    night = game.night("Ann: visit Ben", "Ben: protect Uma", "Eve: check Ben", "Cat: watch Ann", "Dan: follow Ann")
    assert (night.told("Cat"), night.told("Dan")) == (["saw Dan Eve"], ["saw Ben Uma"])


def test_c43_a_failed_order_is_still_a_visit():
    night = table("Ann lunar-guard, Ben taxi-driver").night(
        "Uma: lock", "Ben: switch Uma and Vic", "Zed: kill Uma", "Ann: watch Uma"
    )
    assert night.told("Ann") == ["saw Ben Zed"]


@pytest.mark.parametrize(
    ("role", "order"),
    [
        ("assassin", "superkill Uma"),
        ("luna", "dreamwalk Uma"),
        ("background-pony", "lock"),
        ("arsonist", "ignite"),
        ("mayor", "reveal"),
    ],
)
def test_c43_some_orders_leave_no_trail(role, order):
    night = table(f"Ann {role}, Ben detective, Cat queen").night(f"Ann: {order}", "Ben: follow Ann")
    assert (night.refused, night.told("Ben")) == ([], ["saw"])


def test_c44_a_deceiver_lays_a_false_trail():
    game = table("Ann deceiver, Ben queen, Cat lunar-guard, Dan lunar-guard, Eve detective, Fay detective")
    night = game.night(
        "Ann: visit Uma as Vic", "Cat: watch Uma", "Dan: watch Vic", "Eve: follow Vic", "Fay: follow Ann"
    )
    assert [night.told(name) for name in ("Cat", "Dan", "Eve", "Fay")] == [
        ["saw Vic"],
        ["saw Eve"],
        ["saw Uma"],
        ["saw Uma Vic"],
    ]


@pytest.mark.parametrize(("weighed", "needed"), [("false", 4), ("true", 5)])
def test_c45_a_revealed_mayor_counts_three(weighed, needed):
    game = table("Ann mayor", more=f"[house_rules]\nmajority_counts_weight = {weighed}")
    assert game.night("Ann: reveal").announced == ["mayor-revealed Ann"]
    game.vote("Ann", "Zed")
    count = game.game.view().board.count
    assert (count.wagons[0].total, count.needed) == (3, needed)


def test_c45_a_blocked_reveal_is_kept_for_later():
    game = table("Ann mayor, Ben show-mare")
    assert game.night("Ann: reveal", "Ben: block Ann").announced == []
    assert game.night("Ann: reveal").announced == ["mayor-revealed Ann"]


def test_c46_the_report_runs_from_removals_in_sign_up_order_to_the_deadline():
    game = table("Ann queen, Ben mayor")
    report = game.night("Uma: will: So long", "Zed: kill Uma\nnote: Tee hee", "Ann: kill Wes", "Ben: reveal").report
    parts = [
        "Mad Mare",
        "Uma's role",
        "So long",
        "Tee hee",
        "Wes's role",
        "Ben is the Mayor",
        "The living (5)",
        "[b]3[/b] votes",
    ]
    places = [report.index(part) for part in (*parts, "Deadline")]
    assert places == sorted(places)


def test_c46_a_save_reads_like_a_quiet_night():
    cast = "Ann queen, Ben doctor"
    assert table(cast).night("Ann: kill Uma", "Ben: protect Uma").report == table(cast).night().report


def test_c46_a_pony_who_dies_still_gets_its_notices():
    night = table("Ann taxi-driver").night("Ann: switch Uma and Vic", "Zed: kill Vic")
    assert "You were moved" in night.letters["Uma"]


def test_c46_a_will_can_be_changed_by_day_but_a_note_lasts_one_night():
    game = only("Ann mad-mare, Ben doctor, Cat mayor, Dan detective")
    game.night("Ben: will: first", "Ann: note: stale")
    game.day("Ben: My last will: second")
    report = game.night("Ann: kill Ben").report
    assert "second" in report
    assert "first" not in report.replace("for the first time", "")
    assert "stale" not in report
