from tests.web.visitor import GM


def test_the_gm_sees_who_is_waiting_and_is_offered_them_when_replacing(site):
    site.table.post("Zoe", "/in as a replacement")
    site.table.post("Sam", "/in to spectate")
    players = site.gm().get(f"{GM}/players").text
    assert ("Replacements, in order 1 Zoe" in players, "Spectators 1 Sam" in players) == (True, True)
    seat = site.gm().get(f"{GM}/players/1")
    assert "Waiting for a seat, in order: Zoe." in seat.text
    seat.tap("Replace Ben", name="Zoe")
    site.gm().get(f"{GM}/players").tap("Take off")
    view = site.game.view()
    assert (view.seats[1].name, list(view.replacements), list(view.spectators)) == ("Zoe", [], [])
