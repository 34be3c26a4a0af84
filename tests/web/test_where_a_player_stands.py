"""A player's page says whether their vote or order counts."""

from tests.web.visitor import GAME, GM, ME

MAFIA = "Ann goon, Ben mafia-roleblocker, Cat cop, Dan townie, Eve townie, Fay townie, Gus townie, Hal traitor"
WEDDING = "Ann changeling, Ben changeling, Cat witch, Dan pony, Eve pony, Fay pony, Gus pony"


def top(site, name):
    return " ".join(site.player(name).get(ME).all("#morning > .notice"))


def team(site, name):
    return site.player(name).get(ME).all("#team p")


def test_a_team_sees_whose_kill_counts(site_of):
    site = site_of(MAFIA, ruleset="classic")
    site.table.pm("Ann", "kill Cat")
    assert team(site, "Ben") == ["Ann: kill Cat (it counts)"]
    site.table.pm("Ben", "kill Dan")
    assert team(site, "Ann") == ["You: kill Cat (a later one replaces it)", "Ben: kill Dan (it counts)"]
    assert "yours does not count" in top(site, "Ann")
    assert top(site, "Ben") == ""
    assert site.table.play().removed == ["Dan"]
    assert "theirs counted instead" in site.player("Ann").get(ME).all("#what-happened")[0]


def test_a_teammates_own_order_is_not_shown(site_of):
    site = site_of(MAFIA, ruleset="classic")
    site.table.pm("Ben", "block Cat")
    assert team(site, "Ann") == []


def test_no_one_but_the_living_of_a_team_sees_its_kill(site_of):
    site = site_of(f"{MAFIA}, Ivy goon, Jo townie, Kim townie", "day", ruleset="classic")
    site.table.day(*(f"{name}: vote Ivy" for name in ("Cat", "Dan", "Eve", "Fay", "Gus", "Jo")))
    outsiders = [site.player(name) for name in ("Cat", "Hal", "Ivy")]
    before = [each.get(ME).all("#morning, #orders") for each in outsiders]
    site.table.pm("Ann", "kill Cat")
    assert [each.get(ME).all("#morning, #orders") for each in outsiders] == before
    assert team(site, "Ben")


def test_a_teams_page_does_not_change_ahead_of_the_report(site_of):
    site = site_of(MAFIA, ruleset="classic")
    site.table.pm("Ann", "kill Cat")
    site.table.pm("Ben", "kill Dan")
    site.table.send()
    site.table.clock.now = site.game.view().phase.deadline
    ann = site.player("Ann")
    before = ann.get(ME).text
    site.game.close()
    assert ann.get(ME).text == before


def test_a_team_that_must_agree_is_warned_until_it_does(site_of):
    site = site_of(WEDDING, ruleset="royal-wedding")
    site.table.pm("Ann", "kill Dan")
    site.table.pm("Ben", "kill Eve")
    assert all("different victims" in top(site, name) for name in ("Ann", "Ben"))
    site.table.pm("Ben", "kill Dan")
    assert top(site, "Ann") == top(site, "Ben") == ""
    assert team(site, "Ann") == ["You: kill Dan (it counts)", "Ben: kill Dan (it counts)"]


def test_a_hive_sees_that_the_queens_kill_comes_first(site_of):
    site = site_of("Ann queen, Ben drone, Cat doctor")
    site.table.pm("Ben", "kill Uma")
    site.table.pm("Ann", "kill Vic")
    assert team(site, "Ben") == ["You: kill Uma (another comes before it)", "Ann: kill Vic (it counts)"]


def test_the_victim_is_named_beside_the_witchs_orders_and_no_one_elses(site_of):
    site = site_of(WEDDING, ruleset="royal-wedding")
    site.table.play("Ann: kill Dan")
    assert site.player("Cat").get(ME).all("#orders .news") == ["Tonight's victim: Dan"]
    assert "victim" not in site.player("Dan").get(ME).text


def test_a_player_is_reminded_of_an_order_until_one_is_in(site_of):
    site = site_of(MAFIA, ruleset="classic")
    assert [name for name in ("Ann", "Cat", "Dan") if "no order in yet" in top(site, name)] == ["Ann", "Cat"]
    site.table.pm("Cat", "pass")
    site.table.pm("Ben", "kill Dan")
    assert top(site, "Cat") == top(site, "Ann") == ""


def test_the_top_of_the_page_says_whether_a_vote_has_counted(day):
    assert top(day, "Ann") == "You have no vote in the count."
    day.table.vote("Ann", "Ben")
    assert top(day, "Ann") == "Your vote is counted for Ben ."
    day.table.vote("Ann", "the noisy one")
    assert "“the noisy one” has not counted. Your earlier vote, for Ben, stands." in top(day, "Ann")


def test_a_late_form_is_told_that_it_was_not_taken(site):
    page = site.player("Ann").get(ME)
    site.table.clock.now = site.game.view().phase.deadline
    for label, typed in (("Kill", {"target": 4}), ("Do nothing", {}), ("Save my will", {"text": "Bye"})):
        answer = page.tap(label, True, **typed)
        assert answer.failure.startswith("That was not taken.")
        assert answer.text.count("has passed") == 1


def test_a_day_that_a_majority_has_ended_is_not_said_to_be_past_its_deadline(site_of):
    site = site_of(MAFIA, "day", ruleset="classic")
    for name in ("Cat", "Dan", "Eve", "Fay", "Gus"):
        site.table.vote(name, "Ann")
    assert "Play has stopped for Day 1. Nothing more" in site.player("Cat").get(ME).text


def test_a_player_is_led_to_this_games_own_rules(site_of):
    site = site_of(MAFIA, ruleset="classic", more='[house_rules]\nat_deadline = "plurality"')
    assert site.player("Dan").get(ME).tree.css(f'a[href="{GAME}/rules"]')
    assert "whoever has the most votes is removed" in site.nobody().get(f"{GAME}/rules").all("#this-game")[0]


def test_the_morning_does_not_ask_the_witch_for_an_order_again(site_of):
    site = site_of(WEDDING, ruleset="royal-wedding")
    site.table.play("Ann: kill Dan")
    site.table.play("Cat: save")
    (summary,) = site.player("Cat").get(ME).all("#what-happened")
    assert "Your order was: save" in summary
    assert "no order in" not in summary


def test_a_removed_player_is_told_that_their_question_reaches_the_gm(site_of):
    site = site_of(MAFIA, ruleset="classic")
    site.table.night("Ann: kill Dan")
    site.table.pm("Dan", "who killed me?")
    assert "A question that you send by private message still goes to" in site.player("Dan").get(ME).text
    assert "who killed me?" in site.gm().get(f"{GM}/inbox").text


def test_a_hunter_hears_of_the_shot_on_passing_but_not_on_an_unclear_vote(site_of):
    site = site_of("Ann changeling, Ben hunter, Cat pony", ruleset="royal-wedding")
    site.table.pm("Ben", "pass")
    assert "no order standing for when you are removed" in site.player("Ben").get(ME).text
    site.table.play("Ben: shoot Ann")
    site.table.play("Cat: nominate Ann")
    site.table.vote("Ben", "the noisy one")
    page = site.player("Ben").get(ME).text
    assert "not clear enough" in page
    assert "still stands" not in page


def test_only_the_winners_are_told_that_they_won(site_of):
    site = site_of("Ann goon, Ben townie, Cat townie, Dan townie", ruleset="classic")
    site.table.night("Ann: kill Dan")
    site.table.day(*(f"{name}: vote Ann" for name in site.table.living if name != "Ann"))
    assert [name for name in ("Ann", "Ben", "Dan") if "You won." in site.player(name).get(ME).text] == ["Ben", "Dan"]
    assert "Dan: killed." in site.nobody().get(f"{GAME}/replay").text.replace(" :", ":")


def test_no_name_is_guessed_from_initials_scattered_in_a_phrase(site_of):
    site = site_of("HollyH queen, Ben doctor", first="day")
    site.table.vote("Ben", "hmm the new person")
    assert "Whom did you mean?" in site.player("Ben").get(ME).text
