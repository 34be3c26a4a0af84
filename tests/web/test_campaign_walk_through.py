"""The manual's walk through a first session can be followed in the console, by the names of its buttons."""

import re

import pytest

from tests.test_docs import DOCS, blocks

PAGE = "how-to/run-a-campaign.md"


@pytest.mark.slow
def test_a_first_session_can_be_run_as_it_is_written(site):
    characters, check, fight, attack, correction = blocks(PAGE, "text")
    gm, base, seen = site.organiser(), "/games/mill/gm", []

    def tap(path, label, /, **typed):
        page = gm.get(path)
        seen.extend([page.text, (answer := page.tap(label, **typed)).text])
        return answer

    def paste(text):
        page = tap(f"{base}/paste", "Read it", channel="thread", text=text)
        for label in filter(lambda each: each.startswith("Hand in"), page.all("form button")):
            page.tap(label)

    seen.extend(gm.get(path).text for path in ("/", "/new"))
    tap("/new/freeform", "Create the game", title="Mill", gm="Quill", players="Ann\nBen")
    tap(base, "Start the game")
    tap(f"{base}/outbox", "Mark as sent")
    paste(characters)
    paste(check)
    tap(base, "Ask", roll="/check might vs 10")
    tap(base, "Roll for the rest")
    tap(base, "Do it", text=fight)
    paste(attack)
    tap(base, "Deal it", characters="Bandit", amount="1d6")
    tap(base, "End the turn of Bandit")
    assert "round 2" in tap(base, "Do it", text="/next").text
    tap(base, "Do it", text="/npc Wolf: hp 5")
    assert "Wolf" in tap(base, "Add them", characters="Wolf").text
    tap(base, "End the rounds")
    tap(base, "Award XP", characters=["Ember", "Moss"])
    die = re.search(r"1d20 \((\d+)\) \+ 1 =", gm.get(f"{base}/rolls").text.partition("to hit")[2])[1]
    tap(base, "Do it", text=correction)
    assert f"1d20 ({die}) + 3 = {int(die) + 3}" in gm.get(f"{base}/rolls").text

    seen.extend(gm.get(f"{base}/{tab}").text for tab in ("log", "players", "clock"))
    named = re.findall(r"\*\*(.+?)\*\*", " ".join((DOCS / PAGE).read_text("utf-8").split()))
    assert [name for name in named if name not in " ".join(seen)] == []
