import pytest

from referee.audit.why import why_of
from referee.kits.hidden_role.acts import GmOverruledNight
from tests.properties.play import play
from tests.table import only, table


def death(game, name):
    [chain] = why_of(game.game.read()).death(game.seat(name))
    return [link.text for link in chain.links]


def test_a_death_is_traced_through_a_swap_and_a_blocked_doctor_to_the_messages():
    game = table("Ann queen, Ben taxi-driver, Cat doctor, Dan seducer")
    game.night("Ann: kill Uma", "Ben: swap Uma with Vic")
    assert death(game, "Vic") == [
        "PM #1 from Ann: kill Uma",
        "Ann's order is taken: kill Uma.",
        "PM #2 from Ben: swap Uma with Vic",
        "Ben's order is taken: switch Uma and Vic.",
        "Ben swaps Uma and Vic.",
        "Vic is out: drained (the work of Ann).",
    ]
    game.night("Ann: kill Wes", "Cat: protect Wes", "Dan: block Cat")
    assert death(game, "Wes")[-3:-1] == ["Dan blocks Cat.", "Cat is blocked, and does nothing."]


def test_a_fire_death_goes_back_to_the_douse_and_names_the_doctor_who_could_not_help(cli, demo):
    [chain] = cli("why", demo, "--death", "Marigold", "--json").json
    links = {link["text"]: link for link in chain["links"]}
    fall = links[chain["what"]]
    assert fall["rule"] == "C35"
    assert links["Dewdrop douses Marigold."]["event"] in fall["causes"]
    assert fall["despite"] == [links["Kettle protects Marigold."]["event"]]
    assert [text[:6] for text, link in links.items() if link["written"]] == ["PM #10", "PM #25", "PM #26"]


def test_a_lynch_goes_back_to_each_post_that_voted_for_it(cli, demo):
    shown = cli("why", demo, "--death", "Gingersnap").out
    assert [line.split("Post #")[1][:2] for line in shown.splitlines() if "Post #" in line] == ["30", "33", "34", "35"]
    assert "Cinder Glow's vote now counts 3. (rule C45" in shown


def test_a_result_goes_back_to_the_order_and_to_the_draw_of_the_role(cli, demo):
    shown = cli("why", demo, "--result", "Bramble", "--phase", "night 2").out
    assert shown.startswith("Night 2: Bramble is told: Hazel is a changeling.")
    assert "PM #16 from Bramble: investigate hazel" in shown
    assert "The draw for Hazel's role" in shown


def test_a_refusal_gives_its_rule_and_the_post_that_ended_the_day(cli, demo):
    lines = cli("why", demo, "--refusal", "Applewood").out.splitlines()
    assert lines[2].startswith("  1. Post #26 from Dewdrop")
    assert (
        lines[-1]
        == "  4. Applewood is refused: Your vote came after a majority had ended the day. (rule V1, from 2, 3)"
    )


def test_a_message_is_followed_forward_to_what_it_did(cli, demo):
    assert "Bramble has been saved by a doctor, and loses the action." in cli("why", demo, "--pm", "7").out
    assert "nothing came of it" in cli("why", demo, "--post", "16").out


def test_the_gms_hand_shows_in_the_chain():
    game = table("Ann queen")
    game.pm("Ann", "you know who")
    game.game.rule(game.game.entry("inbox", "1"), "kill Uma", why="we spoke")
    game.game.act(GmOverruledNight(1, game.seat("Vic"), "remove", why="cheating"))
    game.close()
    assert death(game, "Uma")[1].endswith("kill Uma (we spoke)")
    assert death(game, "Vic")[0] == "Quill overruled the night, so that Vic is removed (cheating)"


def test_an_order_that_was_replaced_or_made_void_says_so():
    game = table("Ann queen, Ben doctor")
    game.night("Ann: kill Uma", "Ann: kill Vic", "Ben: protect Vic")
    game.game.void(game.game.entry("inbox", "3"), anyway=True, why="too late")
    why = why_of(game.game.read())
    assert why.event(game.game.entry("inbox", "1")).links[-1].text == "Ann's order is taken: kill Vic."
    void = why.event(game.game.entry("inbox", "3"))
    assert "void" in void.what
    assert void.links[-1].text.endswith("(too late)")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(331, 334))
def test_every_death_result_and_refusal_of_a_random_game_has_a_chain_that_reaches_something_written(seed):
    game = play(seed)
    why = why_of(game.game.read())
    seats = range(len(game.game.view().seats))
    chains = [chain for seat in seats for ask in (why.death, why.results, why.refusals) for chain in ask(seat)]
    assert chains
    for chain in chains:
        order = [link.event for link in chain.links]
        assert chain.links[-1].text == chain.what
        assert all(set(link.causes) <= set(order) for link in chain.links)
        assert any(link.written for link in chain.links), chain


def test_a_question_with_no_answer_is_told_so(cli, demo):
    assert cli("why", demo, "--death", "Fern").out == "Fern has not been removed from the game.\n"
    assert "Say what to explain" in cli("why", demo, fails=True).err
    assert "Event 2 is no message" in cli("why", demo, "--event", "2", fails=True).err


def test_a_kill_that_the_queen_ordered_goes_back_to_her_message():
    game = table("Ann queen, Ben drone, Cat mare-do-well")
    game.night("Ann: order Ben to kill Uma", "Ben: kill Uma", "Cat: kill Vic")
    assert death(game, "Uma")[0] == "PM #1 from Ann: order Ben to kill Uma"
    assert not any("Ann" in line for line in death(game, "Vic"))


@pytest.mark.parametrize("other", ["Uma", "Cat"])
def test_a_protection_that_a_swap_turned_aside_is_part_of_the_answer(other):
    game = table("Ann queen, Ben taxi-driver, Cat doctor, Dan doctor")
    game.night(f"Ann: kill {other}", f"Ben: swap {other} with Vic", "Cat: protect Vic", "Dan: protect Wes")
    lines = death(game, "Vic")
    assert "PM #3 from Cat: protect Vic" in lines
    assert ("Cat protects Uma. That was meant for Vic, who had been moved." in lines) == (other == "Uma")
    assert not any("Dan" in line for line in lines)


def test_so_is_a_jailing_that_was_turned_aside():
    cast = "Ann goon, Ben bus-driver, Cat jailkeeper, Dan townie, Eve townie, Fay townie"
    game = only(cast, ruleset="classic")
    game.night("Ann: kill Dan", "Ben: swap Dan and Eve", "Cat: jail Eve")
    assert "Cat protects Dan. That was meant for Eve, who had been moved." in death(game, "Eve")
