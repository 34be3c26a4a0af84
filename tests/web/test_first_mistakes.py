"""What a new GM types, and what the console makes of it."""

from tests.web.visitor import GM

NICKNAME = "Keep what they wrote as a nickname"


def test_a_typed_name_loses_the_at_sign_of_a_mention(site):
    site.organiser().get("/new/classic").tap("Create the game", title="At", gm="@Quill", players="1. Ann\n2. @Cat")
    settings = site.table.referee.game("at").settings
    assert (settings.gms, settings.players) == (("Quill",), ("Ann", "Cat"))
    gm = site.gm()
    for seat, (route, name) in enumerate([("replace", "@Kim"), ("rename", "@Lee"), ("rename", "@@Max")]):
        page = gm.get(f"{GM}/players/{seat}")
        [label] = page.all(f'form[action$="/{route}"] button')
        page.tap(label, name=name)
    assert [seat.name for seat in site.game.view().seats[:4]] == ["Kim", "Lee", "@Max", "Dan"]


def test_every_bad_length_is_named_at_once_by_its_label(site):
    lengths = {"phase-day": "a while", "phase-night": "25:00"}
    page = site.organiser().get("/new/classic").tap("Create the game", True, title="x", gm="Quill", **lengths)
    assert "“Day”" in page.failure
    assert "“Night”" in page.failure
    assert "phases." not in page.failure


def test_the_inbox_says_why_an_order_was_refused(site):
    site.table.pm("Cat", "protect Zorro")
    [why] = site.gm().get(f"{GM}/inbox").all(".matter .doubtful")
    assert why.startswith("They were told:")
    assert "Zorro" in why


def test_a_nickname_is_offered_only_for_a_doubt_about_a_name(day):
    day.table.post("Cat", "Hm, well. Unvote, vote Ann")
    page = day.gm().get(f"{GM}/inbox")
    assert "Tap who they meant" in page.text
    assert NICKNAME not in page.text
    day.table.vote("Dan", "Zorro")
    assert day.gm().get(f"{GM}/inbox").text.count(NICKNAME) == 1
