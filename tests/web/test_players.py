import pytest

from referee.app.rulesets import ruleset
from referee.game.acts import GmSetNote
from referee.game.outcomes import MessageRefused
from referee.kits.hidden_role.events import OrderGiven
from referee.kits.hidden_role.tools import available_orders
from tests.table import events_of, only
from tests.web.visitor import GAME, GM, ME

WEDDING = "Ann changeling, Ben witch, Cat seer, Dan hunter, Eve pony, Fay pony, Gus cupid"


def test_a_form_offers_only_what_the_player_can_do(site):
    ben = site.player("Ben").get(ME)
    assert ben.all("#orders button") == ["Check", "Do nothing"]
    assert ben.all("#orders .chip") == ["Ann", "Cat", "Dan", "Uma", "Vic", "Wes", "Yul", "Zed"]
    assert site.player("Uma").get(ME).all("#orders button") == ["Lock", "Do nothing"]


def test_by_day_only_what_takes_effect_at_once_is_offered(site_of):
    day = site_of("Ann skulk, Ben defiler, Cat doctor", "day")
    assert day.player("Cat").get(ME).all("#orders button") == []
    ann = day.player("Ann").get(ME)
    assert (ann.all("#orders button"), ann.all("#orders .chip")) == (["Promote", "Waive"], ["Ann", "Ben"])
    ann.tap("Promote", target=1)
    assert day.table.card("Ben").role == "drone"


def test_a_night_runs_with_no_pm_copied(site):
    ann, ben = site.player("Ann"), site.player("Ben")
    assert "kill Uma" in ann.get(ME).tap("Kill", target=4, note="Sleep well").all(".standing")[0]
    ben.get(ME).tap("Check", target=0)
    site.player("Uma").get(ME).tap("Save my will", text="Vote: Ann\nkill Ben")
    assert site.game.outbox() == []
    site.table.close()
    [report] = [letter for letter in site.game.outbox() if letter.to == "thread"]
    site.game.mark_sent(report.reference)
    assert "Ann" in ben.get(ME).all(".news")[0]
    assert not [letter for letter in site.game.outbox() if letter.to == 1]
    assert all(text in site.nobody().get(GAME).text for text in ("Sleep well", "Vote: Ann kill Ben", "Day 1"))


def test_a_gm_who_looks_at_a_players_page_delivers_nothing(site):
    site.game.write(0, "A word in your ear.")
    assert "A word in your ear." in site.gm().sign_in(site.link_for("Ann")).get(ME).text
    assert len(site.game.outbox()) == 1


def test_no_page_runs_ahead_of_an_unsent_report(site):
    site.game.submit(0, "kill Uma")
    site.game.submit(1, "check Ann")
    visitors = [site.player(name) for name in ("Ann", "Ben", "Uma")]
    site.table.clock.now = site.game.view().phase.deadline

    def pages():
        return [each.get(path).text for each in visitors for path in ("/", GAME, ME)]

    before = pages()
    site.game.close()
    assert pages() == before
    site.table.send()
    assert "You are out of the game" in visitors[2].get(ME).text


def test_a_form_from_before_the_deadline_is_refused_after_it(site):
    page = site.player("Ann").get(ME)
    site.table.clock.now = site.game.view().phase.deadline
    assert "The deadline for Night 1 has passed" in page.tap("Kill", True, target=4).failure


def test_a_refused_will_is_still_in_its_box(site):
    page = site.player("Ann").get(ME).tap("Save my will", True, text="x" * 2001)
    assert "too long" in page.failure
    assert "x" * 2001 in page.all("textarea")


def test_no_vote_can_be_cast_from_a_players_page(day):
    ann = day.player("Ann")
    fields = ann.get(ME).form("Save my will", text="vote Ben")[1]
    assert ann.post(f"{ME}/say", fields).status == 404
    ann.post(f"{ME}/will", fields)
    assert day.table.wagons == {}


def test_a_form_that_is_sent_twice_counts_once(site):
    ann = site.player("Ann")
    form = ann.get(ME).form("Kill", target=4)
    ann.post(*form)
    once = list(site.game.lines())
    assert ann.post(*form).status == 200
    assert list(site.game.lines()) == once


@pytest.mark.slow
def test_a_seats_forms_are_limited(site):
    uma = site.player("Uma")
    action, fields = uma.get(ME).form("Do nothing")
    del fields["once"]
    assert [bool(uma.post(action, fields).failure) for _ in range(61)] == [False] * 60 + [True]


def test_a_player_can_confirm(site_of):
    site = site_of(more="confirmations = 2")
    assert "Confirm my role" not in site.player("Ann").get(ME).tap("Confirm my role").text
    assert site.game.view().seats[0].confirmed


def test_a_witch_can_leave_a_condition_and_is_then_shown_the_victim(site_of):
    site = site_of(WEDDING, ruleset="royal-wedding")
    ben = site.player("Ben")
    assert "save if the victim is Eve" in ben.get(ME).tap("Save", victim=4).all(".standing")[0]
    site.player("Gus").get(ME).tap("Bond", target=4, second=5)
    site.table.play("Ann: kill Cat")
    assert "Cat" in " ".join(ben.get(ME).all(".letter[open]"))
    ben.get(ME).tap("Save")
    assert site.table.play().removed == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["changeling-mafia", "classic", "royal-wedding"])
def test_every_order_that_is_offered_is_read_as_it_was_meant(rules):
    roles = [*ruleset(rules).setup.roles, *[ruleset(rules).setup.filler] * 3]
    game = only(", ".join(f"Pony_{number} {role}" for number, role in enumerate(roles)), ruleset=rules).game
    tried = set()
    for seat in range(len(roles)):
        for name, ability, choices, _ in available_orders.available(game.read(), seat):
            targets = tuple(choice[-at] for at, choice in enumerate(choices))
            for style in ("", *ability.styles):
                words = available_orders.in_words(game.read(), ability, targets, style) + ":\nHi" * ability.has_text
                events = events_of(game.submit(seat, words))
                assert not [each for each in events if isinstance(each, MessageRefused)], name
                orders = [(each.ability, each.targets, each.style) for each in events if isinstance(each, OrderGiven)]
                assert orders == [(name, targets, ability.styles.get(style, ""))] or not ability.step
                game.void(game.read().history.steps[-1].input)
                tried.add(name)
    assert len(tried) >= 7


def test_what_people_write_stays_text_on_every_page(site_of):
    attack = '"><script>alert(1)</script><img src=x onerror=alert(1)>'
    site = site_of(first="day", more=f"title = '{attack}'")
    gm = site.gm()
    gm.get(f"{GM}/players/0").tap("Rename", name=attack, why=attack)
    site.game.act(GmSetNote(attack))
    site.game.write("thread", attack)
    site.table.post("Ben", f"[b]Vote: {attack[:20]}zz[/b] [url=javascript:alert(1)]x[/url] @mod")
    ben = site.player("Ben")
    ben.get(ME).tap("Save my will", text=f"</textarea>{attack}")
    paths = ["", "/inbox", "/outbox", "/players", "/players/1", "/log", "/close", "/paste", "/clock"]
    pages = [gm.get(GM + path) for path in paths]
    site.table.send()
    for page in (*pages, gm.get(f"{GM}/outbox/sent"), ben.get(ME), ben.get(GAME), ben.get("/")):
        assert attack in page.text
        assert not page.tree.css("script:not([src^='/static/']), img:not([src^='/static/'])")
        assert not page.tree.css("[onerror], a[href^=javascript]")


def test_the_replay_is_there_once_the_ending_has_gone_out(site):
    gm, anyone = site.gm(), site.nobody()
    outbox = gm.get(f"{GM}/clock").tap("End the game", winner=[0]).tap("Go ahead")
    assert anyone.get(f"{GAME}/replay").status == 404
    assert "Winners" not in anyone.get(GAME).text
    outbox.tap("Mark as sent")
    assert "See the replay" in anyone.get(GAME).text
    assert "Winners Ann See the replay" in site.player("Ben").get(ME).text
    assert "Queen" in anyone.get(f"{GAME}/replay").text


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["changeling-mafia", "classic"])
def test_every_role_has_a_page_for_its_player_and_one_for_the_gm(site_of, rules):
    roles = list(ruleset(rules).setup.roles)
    site = site_of(", ".join(f"Pony{seat} {role}" for seat, role in enumerate(roles)), ruleset=rules)
    gm = site.gm()
    for seat in range(len(roles)):
        [title] = gm.get(f"{GM}/players/{seat}").all(".card h2")
        assert site.player(f"Pony{seat}").get(ME).all("#role h2") == [title]


def test_a_wedding_goes_from_nominations_to_a_hunters_last_shot(site_of):
    site = site_of(WEDDING, ruleset="royal-wedding")
    gm, dan = site.gm(), site.player("Dan")
    site.table.play()
    site.table.play()
    assert gm.get(GM).tap("Dan", voter=0).all("#nominees p") == ["Dan"]
    site.table.play()
    assert gm.get(GM).tap("Dan", voter=0).all(".then button") == ["Dan", "Unvote"]
    site.table.play()
    assert gm.get(GM).all("#orders li") == ["Dan"]
    dan.get(ME).tap("Shoot", target=0)
    assert "Ann is removed by Dan" in gm.get(f"{GM}/close").text


def test_an_old_form_that_the_back_button_brings_up_is_not_dropped_in_silence(site):
    ann = site.player("Ann")
    old = ann.get(ME)
    old.tap("Kill", target=4).tap("Kill", target=5)
    again = old.tap("Kill", True, target=4)
    assert "sent before" in again.failure
    assert "kill Vic" in again.tap("Save my will").all(".standing")[0]
    assert "kill Uma" in again.tap("Kill", target=4).all(".standing")[0]


def test_a_second_tap_gets_the_answer_to_the_first(site):
    ann = site.player("Ann")
    action, fields = ann.get(ME).form("Kill", target=4)
    ann.client.post(action, data=fields, base_url=site.address)
    assert "kill Uma" in ann.post(action, fields).all(".notice.fine")[0]
