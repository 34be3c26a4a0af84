import json
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from referee.app import Message
from referee.audit.files import model_of, read_log
from referee.audit.report import audit
from referee.game.acts import GmDeclaredEnding
from referee.kits.hidden_role.acts import GmOverruledNight
from referee.kits.hidden_role.tools.finished_page import finished_page
from tests.audit.forgery import audited, find, opened, rechained, saved
from tests.properties.play import play
from tests.table import Table, game_file, only, table

NAME = "<img src=x onerror=alert(1)>\"'&"
WILL = '</div><script>alert("{{ 7 * 7 }}")</script> [b]bold[/b] **x** <a href="javascript:x">'


def page_of(folder, game):
    return LexborHTMLParser(finished_page(opened(folder, game), audited(folder, game.lines())))


@pytest.fixture(scope="module")
def html(demo):
    log = read_log(demo)
    return finished_page(model_of(log.entries), audit(log))


def through(html, eyes):
    """The page without what its style hides from these eyes."""
    page = LexborHTMLParser(html)
    selectors = re.findall(
        rf"#eyes-{eyes}:checked ~ (main [^,{{]+)[^{{]*{{ display: none", page.css_first("style").text()
    )
    assert selectors
    while hidden := page.css_first(", ".join(selectors)):
        hidden.decompose()
    return page


def test_each_day_has_its_wagons(html):
    day = LexborHTMLParser(html).css_first("#phase-2")
    assert [lane.css_first("p").text(separator=" ").split() for lane in day.css(".lane")] == [
        ["Lantern", "7", "votes"],
        ["Marigold", "1", "vote"],
        ["Fern", "0", "votes", "(peak", "1)"],
    ]
    heights = {point.split(",")[1] for point in day.css_first(".carried polygon").attributes["points"].split()}
    assert len(heights) == 8


def test_the_gms_eyes_see_who_visited_whom_and_why(html):
    night = through(html, "gm").css_first("#phase-3")
    harms = {arrow.text() for arrow in night.css(".arrow.harm")}
    assert harms == {"Hazel to Evening Star", "Juniper to Bramble", "Dewdrop to Marigold"}
    assert [arrow.text() for arrow in night.css(".arrow.lost")] == ["Bramble to Juniper"]
    assert "PM #3 from Hazel" in night.css_first(".fall").text()


def test_a_players_eyes_see_their_own_night_and_the_publics_see_none(html):
    own, public = (through(html, eyes).css_first("#phase-3") for eyes in (1, "everyone"))
    assert [arrow.text() for arrow in own.css(".arrow")] == ["Bramble to Juniper"]
    assert "a doctor saved you" in own.text()
    assert public.css(".arrow") == []
    assert not re.search("PM #|Royal Guard|Taxi|saved", public.text())
    assert not re.search("from Juniper|Taxi|Queen", own.text())


def test_each_of_a_players_two_orders_has_its_own_colour(tmp_path):
    game = only("Ann witch, Ben changeling, Cat pony, Dan pony, Eve pony", ruleset="royal-wedding")
    game.play("Ben: kill Cat")
    game.play("Ann: poison Ben", "Ann: save")
    arrows = page_of(tmp_path, game.game).css(".arrow")
    assert {each.attributes["class"].split()[1] for each in arrows if each.text() == "Ann to Ben"} == {"harm"}


def test_the_page_loads_nothing_and_runs_nothing(html):
    page = LexborHTMLParser(html)
    assert page.css("script, link, img, iframe, object, [src], [style]") == []
    assert not re.search(r"url\(|@import", page.css_first("style").text())
    assert "default-src 'none'" in page.css_first("meta[http-equiv]").attributes["content"]


@pytest.mark.parametrize("markup", ["bbcode", "markdown"])
def test_players_text_stays_text(markup, tmp_path):
    toml = game_file("Ann queen, X doctor, Cat doctor, Dan doctor, Eve doctor", more=f'markup = "{markup}"')
    game = Table(f'title = "</title></style><script>"\n{toml.replace(json.dumps("X"), json.dumps(NAME))}')
    game.game.feed([Message("inbox", NAME, f"will: {WILL}", "text"), Message("inbox", NAME, "protect Cat")])
    game.game.act(GmOverruledNight(1, 1, "remove", why=WILL))
    game.night()
    game.game.feed([Message("thread", "Cat", "[b]Vote: Ann[/b]", id='"><u>', url="javascript:alert(1)")])
    game.game.act(GmDeclaredEnding((1,)))
    page = page_of(tmp_path, game.game)
    assert page.css("script, img, u, [onerror]") == []
    assert all(link.attributes["href"].startswith("#") for link in page.css("a"))
    assert page.css_first("title").text() == "</title></style><script>"
    assert page.css_first("[for=eyes-1]").text() == NAME
    assert page.css_first("blockquote").text().replace("\u2060", "") == WILL


@pytest.mark.parametrize("seed", [340, 342])
def test_any_finished_game_has_a_page_with_every_removal(seed, tmp_path):
    game = play(seed).game
    assert len(page_of(tmp_path, game).css(".fall")) == len(game.view().board.removed)


def test_a_running_game_has_no_page(cli, tmp_path):
    assert "not over" in cli("page", saved(tmp_path, table("Ann queen").game.lines()), "game.html", fails=True).err
    assert not (tmp_path / "game.html").exists()


def test_the_page_gives_the_audits_verdict_good_or_bad(cli, records, tmp_path):
    cli("page", saved(tmp_path, rechained(records)), "game.html")
    assert "The record follows the rules" in (tmp_path / "game.html").read_text("utf-8")
    find(records, "player_fell")["event"]["cause"] = "fire"
    cli("page", saved(tmp_path, rechained(records)), "game.html", "--force", fails=True)
    assert "The record has been changed" in (tmp_path / "game.html").read_text("utf-8")
