"""The manual's links lead somewhere, and its walk-throughs run."""

import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "events" / "README.md", *sorted(DOCS.rglob("*.md"))]
MOST_WORDS = 35_000


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    targets = (each.attrs.get("href") or each.attrs.get("src") for each in inline)
    return [target for target in targets if target and not re.match(r"\w+:", target)]


def anchors(page):
    """As GitHub makes them from headings."""
    found = tokens(page)
    headings = (found[at + 1] for at, token in enumerate(found) if token.type == "heading_open")
    titles = ("".join(child.content for child in heading.children) for heading in headings)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    broken = []
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


def blocks(name, language):
    return [token.content for token in tokens(DOCS / name) if token.type == "fence" and token.info == language]


def commands(block):
    return [shlex.split(line) for line in re.findall(r"(?m)^(?:\$ )?referee (.*)", block)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading_that_are_there(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_a_broken_link(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# `[players]`: who\n[a](#players-who) [b](page.md#what) ![c](gone.png) `[d](code.md)`")
    assert broken_links(page) == ["page.md#what", "gone.png"]


def test_the_contents_link_to_every_page():
    contents = DOCS / "README.md"
    assert {page.relative_to(DOCS).as_posix() for page in DOCS.rglob("*.md")} - set(links(contents)) == {contents.name}


def test_the_manual_is_short_enough_to_read():
    pages = [ROOT / "README.md", *DOCS.rglob("*.md")]
    assert sum(len(page.read_text("utf-8").split()) for page in pages) <= MOST_WORDS


def test_every_page_that_the_product_names_is_there():
    files = [*ROOT.glob("referee/**/*.py"), *ROOT.glob("templates/**/*.*"), *ROOT.glob("deploy/*.service")]
    named = {page for file in files for page in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert {page for page in named if not (ROOT / page).exists()} == set()


def test_the_first_game_can_be_played_as_it_is_written(cli, tmp_path):
    [new], *play, finish = map(commands, blocks("how-to/use-the-command-line.md", "console"))
    (tmp_path / "posts.txt").write_text(blocks("how-to/use-the-command-line.md", "text")[0])
    cli(*new)
    for command in (each for block in play for each in block):
        cli(*command)
    assert "Day 2" in cli("status").out
    cli("end", "Ann")
    assert "CONSISTENT, NOT ANCHORED" in "".join(cli(*command).out for command in finish)


def test_the_first_campaign_can_be_played_as_it_is_written(cli):
    for command in commands("".join(blocks("reference/campaigns.md", "sh")[:2])):
        cli(*command)
    assert "round 2" in cli("status").out


@pytest.mark.parametrize(("block", "ruleset", "said"), [(0, "changeling-mafia", "Nurse"), (1, "freeform", "the wiser")])
def test_the_examples_of_wording_change_the_demo(cli, tmp_path, block, ruleset, said):
    (tmp_path / "words.toml").write_text(blocks("how-to/change-the-wording.md", "toml")[block])
    assert said in cli("demo", "--ruleset", ruleset, "--templates", ".").out


def test_the_scenario_can_be_rehearsed(cli, tmp_path):
    (tmp_path / "if.toml").write_text(blocks("how-to/try-a-set-up.md", "toml")[0])
    assert "Ann" in cli("rehearse", "--json", "if.toml").json["phases"][-1]["removed"]
