import pytest
from playwright.sync_api import expect

from referee.web.server import Server
from tests.web.console import PHONE, chromium, sign_in
from tests.web.visitor import GAME


def half_a_minute_later(page):
    page.bring_to_front()
    page.clock.fast_forward(30_000)


@pytest.mark.slow
def test_open_pages_keep_up_in_their_own_zone_and_lose_nothing_that_is_typed(site):
    server, complaints = Server(site.table.referee, "127.0.0.1", 0), []
    server.start()
    with chromium() as browser:
        onlooker = browser.new_context(viewport=PHONE, timezone_id="Asia/Tokyo").new_page()
        onlooker.clock.install()
        onlooker.goto(server.address + GAME)
        onlooker.evaluate("window.isTheSamePage = true")
        expect(onlooker.locator("#heading")).to_contain_text("Wed 3 Mar 2027, 05:00 your time")
        typing, idle = (sign_in(browser, site.link_for(name), complaints) for name in ("Ben", "Cat"))
        for page in (typing, idle):
            page.clock.install()
            page.reload()
        typing.get_by_role("radio", name="Dan").check()
        typing.get_by_label("It is read out").fill("Trust no")

        site.table.pm("Ann", "kill Uma")
        site.table.pm("Ben", "check Ann")
        site.table.close()
        site.game.mark_sent(*(each.number for each in site.game.outbox() if each.to == "thread"))
        for page in (onlooker, typing, idle):
            half_a_minute_later(page)
            expect(page.locator("#heading")).to_contain_text("Day 1")

        expect(onlooker.locator(".letter[open]").first).to_contain_text("Uma")
        assert onlooker.evaluate("window.isTheSamePage")
        expect(idle.locator("#count")).to_be_visible()
        expect(typing.locator("#what-happened")).to_contain_text("For you alone")
        expect(typing.locator("#moved-on")).to_be_visible()
        expect(typing.get_by_label("It is read out")).to_have_value("Trust no")
        expect(typing.get_by_role("radio", name="Dan")).to_be_checked()
        assert "Ben" not in site.table.send()

        site.game.write(site.table.seat("Ben"), "A word in private")
        for _ in range(2):
            with typing.expect_response(typing.url):
                half_a_minute_later(typing)
            expect(typing.locator("#news")).to_contain_text("A word in private")

        onlooker.context.set_offline(True)
        half_a_minute_later(onlooker)
        expect(onlooker.locator("#out-of-touch")).to_be_visible()
    server.stop()
    assert complaints == []
