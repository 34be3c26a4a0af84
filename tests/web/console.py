"""`referee serve` as a real process, and a real Chromium to visit it with."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

PHONE = {"width": 360, "height": 740}
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def program(*names):
    """`.ci/run` sets the variable, so that there a missing program fails the test."""
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("REFEREE_TEST_BROWSER") else pytest.skip)(f"{names[0]} is not on PATH")
    return found


@contextmanager
def serving(folder, *options):
    """Gives the link that the first start prints. The log is left in `serve.log`."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("REFEREE_")}
    command = [sys.executable, "-m", "referee", "serve", *options]
    with (
        (folder / "serve.log").open("a") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):
        try:
            links = (found[0] for line in server.stdout if (found := re.search(r"http\S+/link/\w+", line)))
            link = next(links, None)
            assert link, (folder / "serve.log").read_text()
            yield link
        finally:
            server.terminate()


@contextmanager
def chromium(*flags):
    path = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)  # a limit only ends a test that has already failed
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_QUIET, *flags])
        yield browser
        browser.close()


def sign_in(browser, link, complaints, **options):
    """A phone of someone's own. Whatever its console says, such as a broken policy, is added to `complaints`."""
    page = browser.new_context(**{"viewport": PHONE, **options}).new_page()
    page.set_default_timeout(120_000)
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.goto(link)
    tap(page, "Sign in on this device")
    return page


def tap(page, label, within=None):
    """A button or a link that leads to another page, which must fit the screen."""
    scope = within or page
    target = scope.get_by_role("button", name=label, exact=True).or_(scope.get_by_role("link", name=label))
    with page.expect_navigation():
        target.first.click()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
