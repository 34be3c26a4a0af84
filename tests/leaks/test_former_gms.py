"""A GM who leaves may have seen the players' links."""

import re

from tests.web.visitor import GM, ME


def with_co_gm(site):
    rook = site.nobody().sign_in(site.gm().get(f"{GM}/gms").tap("Add and make their link", name="Rook").link)
    return site.nobody().sign_in(rook.get(f"{GM}/players/0").tap("Make the link").link)


def test_revoking_ends_the_players_links_in_the_same_step_and_writes_new_ones(site_of):
    site = site_of()
    as_ann, ben = with_co_gm(site), site.player("Ben")
    site.table.send()
    site.gm().get(f"{GM}/gms").tap("Revoke")
    assert [each.get(ME).status for each in (as_ann, ben)] == [403, 403]
    assert [each.to for each in site.game.outbox() if each.to != "opening"] == [0, 1]
    new = re.search(r"https://referee.example/link/\w+", site.gm().get(f"{GM}/outbox").html)[0]
    assert "Ann, your role is" in site.nobody().sign_in(new).get(ME).text


def test_the_gm_can_keep_them_and_end_them_later(site_of):
    site = site_of()
    as_ann = with_co_gm(site)
    page = site.gm().get(f"{GM}/gms").tap("Revoke", player_links=[])
    assert "still works" in page.text
    assert as_ann.get(ME).status == 200
    page.tap("End them all")
    assert as_ann.get(ME).status == 403


def test_the_command_line_offers_the_same(site_of, cli, tmp_path):
    site, database = site_of(), ("--db", tmp_path / "0.db")
    as_ann = with_co_gm(site)
    assert "--renew-players" in cli("link", "--gm", "Rook", "--revoke", *database).err
    assert "in the outbox: 1" in cli("link", "--renew-players", *database).out
    assert as_ann.get(ME).status == 403
