import re
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from tests.web.console import chromium, program, serving, sign_in, tap

PLAYERS = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus"]
# A name that is not loopback's, so that the browser treats the page as plain HTTP and gives it no clipboard API.
NAME = "referee.test"
RESOLVE = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def create(gm):
    tap(gm, "New game")
    tap(gm, "Classic")
    gm.get_by_label("Title").fill("Murder at the Mill")
    gm.get_by_label("Your forum name").fill("Quill")
    gm.locator("[name=players]").fill("\n".join(PLAYERS))
    for role in ("goon", "cop", "doctor"):
        gm.locator(f"[name=role-{role}]").fill("1")
    gm.get_by_label("Start with").select_option("A night")
    tap(gm, "Create the game")
    tap(gm, "Start the game")


def copied(gm, forum, letter):
    """What the Copy button gives, as it arrives in a box on another page."""
    gm.bring_to_front()
    letter.get_by_role("button", name="Copy", exact=True).first.click()
    expect(letter.get_by_role("button", name="Copied")).to_be_visible()
    forum.set_content("<textarea></textarea>")
    forum.locator("textarea").press("ControlOrMeta+v")
    expect(forum.locator("textarea")).to_have_value(re.compile("ref "))
    return forum.locator("textarea").input_value()


def card_for(gm, forum, name):
    if not (letter := gm.locator(".outgoing", has_text=f"Private, to {name}")).is_visible():
        gm.locator(".more-letters > summary").click()
    return copied(gm, forum, letter)


def send_all(gm):
    tap(gm, "Outbox")
    while gm.locator(".outgoing").count():
        tap(gm, "Mark as sent")


def close(gm, phase):
    tap(gm, "Game")
    tap(gm, "Preview")
    tap(gm, re.compile(rf"Close {phase} early|Approve and close {phase}"))


def order(player, verb, target):
    player.reload()
    player.get_by_role("radio", name=target).check()
    tap(player, verb)
    expect(player.locator(".standing")).to_contain_text(target)


@contextmanager
def visiting(browser, address):
    """An onlooker's page, on a clock that the test can turn. Left open, it would reload itself with each phase."""
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.clock.install()
        page.goto(address)
        yield page


def play_a_day(gm, forum, voters, target):
    """Two votes in a rich paste, one that is unclear, and one entered from the keyboard."""
    first, second, third, fourth = voters
    forum.set_content(
        f"<p>{first}: I am sure. <b>Vote: {target}</b></p>"
        f"<div>{second}: <b>Vote: {target}</b><blockquote><b>Vote: {first}</b></blockquote></div>"
        f"<p>{third}: <b>Vote: the quiet one</b></p>"
    )
    forum.keyboard.press("ControlOrMeta+a")
    forum.keyboard.press("ControlOrMeta+c")
    tap(gm, "Paste")
    gm.get_by_label("Posts in the thread").check()
    gm.get_by_label("Paste them here").press("ControlOrMeta+v")
    expect(gm.locator("#rich-status")).to_contain_text("bold and quotes are kept")
    tap(gm, "Read it")
    tap(gm, "Hand in these 3")
    expect(gm.locator("#count .total")).to_have_text(["2"])
    tap(gm, target, within=gm.locator(".matter"))
    expect(gm.locator("#count .total")).to_have_text(["3"])
    gm.get_by_role("radio", name=fourth).press("Space")
    with gm.expect_navigation():
        gm.locator(".ballot").get_by_role("button", name=target).press("Enter")
    expect(gm.locator("#count")).to_contain_text(f"That is a majority: {target}")


@pytest.mark.slow
def test_a_game_is_played_from_creation_to_the_second_morning(tmp_path):
    port, complaints = free_port(), []
    with chromium(RESOLVE) as browser, serving(tmp_path, "--port", str(port), "--url", f"http://{NAME}:{port}") as link:
        gm = sign_in(browser, link, complaints)
        forum = gm.context.new_page()
        create(gm)
        assert gm.evaluate("navigator.clipboard") is None
        cards = {name: card_for(gm, forum, name) for name in PLAYERS}
        send_all(gm)

        role = {name: re.search(r"your role is: (.+?)\[", card)[1] for name, card in cards.items()}
        goon, cop, doctor = (next(name for name in PLAYERS if word in role[name]) for word in ("Goon", "Cop", "Doctor"))
        victim, lynched, *others = (name for name in PLAYERS if name not in (goon, cop, doctor))
        links = {name: re.search(r"http\S+/link/\w+", card)[0] for name, card in cards.items()}
        phones = {name: sign_in(browser, links[name], complaints) for name in (goon, cop, victim)}
        phones[doctor] = sign_in(browser, links[doctor], complaints, java_script_enabled=False)
        public = f"http://{NAME}:{port}/games/murder-at-the-mill"

        phones[victim].get_by_role("textbox").fill("Avenge me <3")
        tap(phones[victim], "Save my will")
        order(phones[goon], "Kill", victim)
        order(phones[cop], "Check", goon)
        tap(gm, "Game")
        expect(gm.locator("#orders .names li")).to_have_text([doctor])
        order(phones[doctor], "Protect", cop)

        close(gm, "Night 1")
        phones[cop].reload()
        expect(phones[cop].locator("body")).not_to_contain_text("Your news from Night 1")
        with visiting(browser, public) as page:
            expect(page.locator("#living")).to_contain_text("Alive 7")
        send_all(gm)
        with visiting(browser, public) as page:
            expect(page.locator(".letter[open]")).to_contain_text("Avenge me <3")
        for name in (cop, victim):
            phones[name].reload()
        expect(phones[cop].locator(".letter[open]")).to_contain_text("Your news from Night 1")
        expect(phones[cop].locator(".letter[open] b")).to_have_text(f"{goon} is Mafia.")
        expect(phones[victim].locator("#role")).to_contain_text("You are out of the game")

        play_a_day(gm, forum, [goon, doctor, *others], lynched)
        close(gm, "Day 1")
        send_all(gm)
        order(phones[goon], "Kill", cop)
        order(phones[doctor], "Protect", cop)
        close(gm, "Night 2")
        send_all(gm)

        with visiting(browser, public) as page:
            expect(page.locator(".letter[open]")).to_contain_text("The morning after Night 2")
            expect(page.locator("#living .names li")).to_have_text(
                [name for name in PLAYERS if name not in (victim, lynched)]
            )
            tap(gm, "Game")
            gm.get_by_role("radio", name=cop).check()
            tap(gm, goon, within=gm.locator(".ballot"))
            page.bring_to_front()
            page.clock.fast_forward("00:31")
            expect(page.locator("#count .wagons li")).to_contain_text(goon)
            page.clock.set_fixed_time(datetime.now(UTC) + timedelta(hours=49))
            expect(page.locator(".clock")).to_have_text("Time is up")
    assert [each for each in complaints if "Cross-Origin-Opener-Policy" not in each] == []  # that one needs HTTPS
    assert "rfk" not in (tmp_path / "serve.log").read_text()


def has_certificate(site):
    address, context = urlsplit(site), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with socket.create_connection(("127.0.0.1", address.port)) as plain:
            context.wrap_socket(plain, server_hostname=address.hostname).close()
    except OSError:
        return False
    return True


@contextmanager
def proxying(folder, site, port):
    """Caddy with the file from deploy/. For a name under .localhost it makes its own certificate."""
    shipped = (Path(__file__).parents[2] / "deploy" / "Caddyfile").read_text()
    local = "{\n\tdefault_bind 127.0.0.1\n\tskip_install_trust\n\tauto_https disable_redirects\n"
    (folder / "Caddyfile").write_text(shipped.replace("\n{\n", f"\n{local}", 1))
    settings = {"REFEREE_URL": site, "REFEREE_UPSTREAM": f"127.0.0.1:{port}", "HOME": str(folder)}
    command = [program("caddy"), "run", "--config", "Caddyfile"]
    with subprocess.Popen(command, cwd=folder, env=settings, stderr=subprocess.PIPE, text=True) as caddy:
        try:
            while not has_certificate(site):
                assert caddy.poll() is None, caddy.stderr.read()
                time.sleep(0.05)
            yield caddy
        finally:
            caddy.terminate()


@pytest.mark.slow
def test_the_console_works_over_https_behind_the_proxy_in_deploy(tmp_path):
    port, outer, complaints = free_port(), free_port(), []
    site = f"https://referee.localhost:{outer}"
    with chromium() as browser, proxying(tmp_path, site, port) as caddy:
        with serving(tmp_path, "--port", str(port), "--url", site) as link:
            gm = sign_in(browser, link, complaints, ignore_https_errors=True)
            create(gm)
            card = card_for(gm, gm.context.new_page(), "Ann")
            anns = re.search(rf"{site}/link/\w+", card)[0]
            ann = sign_in(browser, anns, complaints, ignore_https_errors=True)
            expect(ann.locator("#role")).to_contain_text("Ann, your role is")
            assert [(each["name"], each["secure"]) for each in ann.context.cookies()] == [("__Host-referee", True)]
            assert "max-age" in ann.reload().headers["strict-transport-security"]
            assert complaints == []

            # The limit is on the visitor whom the proxy saw, and no visitor can claim to be another.
            for number in range(11):
                ann.set_extra_http_headers({"X-Forwarded-For": f"192.0.2.{number}"})
                status = ann.goto(f"{site}/link/guess").status
            assert status == 429
            direct = httpx.get(
                f"http://127.0.0.1:{port}/link/guess",
                headers={"X-Forwarded-For": "192.0.2.1"},
                trust_env=False,
                timeout=None,
            )
            assert direct.status_code == 404
        with gm.expect_response(anns) as answer:  # with the console down, the proxy logs the request
            gm.evaluate("address => { location = address }", anns)
        assert answer.value.status == 502
        caddy.terminate()
        log = caddy.stderr.read()
    assert '"status":502' in log
    assert "rfk" not in log
