"""Plays the tutorial's game in a real browser. `python -m tests.web.tutorial` takes the tutorial's pictures again."""

import re
import shutil
import tempfile
from pathlib import Path

from tests.test_docs import DOCS, blocks
from tests.web.console import chromium, serving, sign_in, tap

PLAYERS = ["Ann", "Ben", "Cat", "Dan", "Eve"]


class Walk:
    """The GM's phone. `seen` gathers the words of every page on the way, and pictures are left in `folder`."""

    def __init__(self, browser, link, folder):
        self.browser, self.folder, self.seen, self.complaints = browser, folder, "", []
        self.gm = sign_in(browser, link, self.complaints)

    def tap(self, *labels, page=None, within=None):
        page = page or self.gm
        for label in labels:
            self.seen += page.locator("body").text_content()
            tap(page, label, within)

    def unfold(self, label):
        self.gm.locator("summary", has_text=label).click()

    def picture(self, name, page=None):
        (page or self.gm).screenshot(path=self.folder / f"{name}.png")

    def send_letters(self):
        self.tap("Outbox")
        while self.gm.locator(".outgoing").count():
            self.tap("Mark as sent")

    def paste(self, kind, text, confirm):
        self.tap("Paste")
        self.gm.get_by_label(kind).check()
        self.gm.get_by_label("Paste them here").fill(text)
        self.tap("Read it", confirm)

    def holder_of(self, role):
        self.tap("Players")
        row = self.gm.locator("main li", has_text=role).first.inner_text()
        return re.search("|".join(PLAYERS), row)[0]


def create(walk):
    walk.tap("New game", "Classic")
    walk.gm.get_by_label("Title").fill("Murder at the Mill")
    walk.gm.get_by_label("Your forum name").fill("Quill")
    walk.gm.locator("[name=players]").fill("\n".join(PLAYERS))
    walk.picture("new-game")
    walk.tap("Create the game", "Start the game", "Outbox", "Mark as sent")
    walk.picture("outbox")
    walk.send_letters()


def first_day(walk):
    walk.paste("Posts in the thread", blocks("tutorial.md", "text")[0], "Hand in these 2")
    walk.gm.locator("#count").evaluate("count => count.scrollIntoView()")
    walk.picture("count")
    walk.tap("Ann", within=walk.gm.locator(".matter"))
    walk.tap("Clock", "Preview and close Day 1", "Close Day 1 early")
    walk.send_letters()


def night(walk, goon, cop, victim):
    walk.paste("PMs to me", f"{goon}: kill {victim}", "Hand in this message")
    walk.tap("Players", cop)
    walk.unfold("Make a private link")
    walk.tap("Make the link")
    phone = sign_in(walk.browser, re.search(r"http[^\s\"]+/link/\w+", walk.gm.content())[0], walk.complaints)
    phone.get_by_role("radio", name=goon).check()
    walk.picture("player", phone)
    walk.tap("Check", page=phone)
    walk.tap("Clock", "Preview and close Night 1")
    walk.picture("preview")
    walk.tap("Close Night 1 early", "Outbox")
    while "Day 2" not in walk.gm.locator(".outgoing").first.inner_text():
        walk.tap("Mark as sent")
    walk.picture("morning")
    walk.send_letters()


def last_day(walk, goon, voters):
    walk.tap("Game")
    for voter in voters:
        walk.gm.get_by_role("radio", name=voter).check()
        walk.tap(goon, within=walk.gm.locator(".ballot"))
    walk.tap("Preview and close", "Approve and close Day 2", "Outbox")
    walk.picture("ending")
    walk.send_letters()
    walk.tap("Game", "Preview the replay", "Preview it")


def play(folder):
    with chromium() as browser, serving(folder, "--port", "0") as link:
        walk = Walk(browser, link, folder)
        create(walk)
        first_day(walk)
        goon, cop = walk.holder_of("Goon"), walk.holder_of("Cop")
        victim, *townies = (name for name in PLAYERS if name not in (goon, cop))
        night(walk, goon, cop, victim)
        last_day(walk, goon, [cop, *townies])
        return walk


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        play(Path(scratch))
        for taken in Path(scratch).glob("*.png"):
            shutil.copy(taken, DOCS / "pictures")
