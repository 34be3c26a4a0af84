import pytest

from referee import bundled
from tests.campaign import Campaign, loaded, party
from tests.web.visitor import ME

MAKE = "Make this character"
LISTS = """
[house_rules.classes]
Scout = { hit_die = "d8", base_attack = "3/4", reflex = 2, trained_skills = 2 }
[house_rules.species]
Pegasus = { dex = 2, con = -2 }
[house_rules.weapons]
Sling = "1d4 ranged"
"""


def field_of(page, label):
    return page.tree.css_first(f'[aria-label="{label}"][name]').attributes["name"]


def rows(page, label, *entries):
    name = field_of(page, label)
    return {name: [each for each, _ in entries], name.replace("name", "value"): [value for _, value in entries]}


def preview(visitor, page, **typed):
    path, fields = page.form(MAKE, **typed)
    return visitor.post(f"{path}/preview", fields)


def test_each_field_is_a_value(console, tmp_path):
    site = console()
    page = site.player("Ann").get(ME)
    stats, items = rows(page, "Stat", ("Area 51 lore", "-1")), rows(page, "Item", ("rope, 50 ft", ""), ("hp 3", "2"))
    notes = rows(page, "Note", ("Motto", 'Say "no": for 2 = 1'), ("Wings", "None"))
    page.tap(MAKE, name="Ember", **{"counters-hp": "9"}, **stats, **items, **notes)
    assert site.table.sheet("Ember") == {
        "stats": {"Area 51 lore": -1},
        "counters": {"hp": 9, "max hp": 9},
        "inventory": {"rope, 50 ft": 1, "hp 3": 2},
        "notes": {"Motto": 'Say "no": for 2 = 1', "Wings": "None"},
    }
    assert site.table.audited(tmp_path).fault is None


def test_a_refused_sheet_comes_back_as_it_was_typed_with_every_fault(console):
    site = console(Campaign, "wasteland-d100")
    page = site.player("Ann").get(ME)
    typed = {"name": "Ben", "attributes-str": "9", **rows(page, "Weapon", ("Pipe", "heavy"))}
    page = page.tap(MAKE, fails=True, **typed)
    assert all(each in page.failure for each in ('"Ben" cannot be used', "add up to 44", "starts with its damage"))
    again = page.form(MAKE)[1]
    assert (again["name"], again["attributes-str"], again[field_of(page, "Weapon")]) == ("Ben", "9", "Pipe")
    assert site.game.outbox() == []


def test_the_preview_counts_points_works_out_numbers_and_stores_nothing(console):
    site = console(Campaign, "pony-d20", more=LISTS)
    ann = site.player("Ann")
    page, before = ann.get(ME), list(site.game.lines())
    assert page.all("#budgets span") == ["Points: 13 left", "Skills: 2 left"]
    seen = preview(ann, page, name="Gale", **{"abilities-dexterity": "18"}, **rows(page, "Weapon", ("Sling", "")))
    assert seen.all("#budgets span")[0] == "Points: 1 too many"
    assert all(each in seen.text for each in ("Dex 20 (+5)", "Reflex 18", "Sling +5 ranged", "cost 26 points"))
    assert "hp 23/23" in preview(ann, page, name="Gale").text
    assert list(site.game.lines()) == before


def test_the_preview_knows_nothing_of_an_unseen_character(console):
    site = console()
    site.table.whisper("Quill", "/npc Traitor: hp 3")
    ann = site.player("Ann")
    assert preview(ann, ann.get(ME), name="Traitor").all("#faults") == []


@pytest.mark.slow
@pytest.mark.parametrize("system", ["freeform", "pony-d20", "wasteland-d100", "mouse-guard"])
def test_nonsense_in_every_field_is_answered_and_makes_nothing(console, system):
    site = console(Campaign, system)
    ann = site.player("Ann")
    path, fields = ann.get(ME).form(MAKE)
    for junk in ("-7", '²"<[', "/roll 1d6", "x" * 600):
        form = {name: fields[name] if name in ("seal", "back", "phase") else junk for name in fields}
        assert ann.post(f"{path}/preview", form).all("#faults li")
        assert ann.post(path, form).failure
    assert site.game.view().board.characters == {}


def test_rolled_attributes_fill_the_form(console):
    site = console(Campaign, "wasteland-d100")
    with loaded([4, 2] * 8):
        page = site.player("Ann").get(ME).tap("Roll my attributes")
    assert "Roll my attributes" not in page.all("button")
    assert page.all("#budgets span") == ["Attribute points: 2 left"]
    page.tap(MAKE, name="Ember", **{"attributes-luck": "8"})
    assert sum(site.table.sheet("Ember")["attributes"].values()) == 50


@pytest.mark.parametrize(
    ("system", "more", "sheet", "change"),
    [
        ("freeform", "", "might 1, hp 10, counter luck 2, item rope, note Motto = On", {"counters-hp": "12"}),
        (
            "pony-d20",
            "",
            "d8, str 8, dex 15, con 12, int 10, wis 14, cha 13, dex +2, trained stealth, focus stealth, armor 2, "
            "feat Flight Training, flight maneuver Dive, talent Kind Word (harmonic), weapon Hooves 1d6, language Yak",
            {"profile-hit die": "d10"},
        ),
        (
            "pony-d20",
            LISTS,
            "Pegasus, Scout, str 8 dex 15 con 12 int 10 wis 14 cha 13, weapon Sling, item rope",
            {"abilities-dexterity": "13", "abilities-constitution": "14"},
        ),
        (
            "wasteland-d100",
            "",
            "unicorn, caster int, int 8, agi 7, wis 6, hp 30, skill guns 45, weapon Pipe = 1d6, spell Light 1",
            {"counters-hp": "31"},
        ),
    ],
)
def test_the_form_that_corrects_a_sheet_starts_as_it_was_written(console, system, more, sheet, change):
    site = console(Campaign, system, more=more)
    site.table.say("Ann", f"/create Ember: {sheet}")
    before = site.table.sheet("Ember")
    page = site.player("Ann").get(ME).tap("Correct the sheet")
    assert site.table.sheet("Ember") == before
    page.tap("Correct the sheet", **change)
    assert site.table.sheet("Ember")["counters"]["max hp"] > before["counters"]["max hp"]


@pytest.mark.parametrize("name", ["2d6-moves", "d20-fantasy", "d6-pools", "fate-style"])
def test_a_system_from_a_file_has_the_same_form(console, name):
    site = console(more=(bundled.folder("templates") / "freeform/systems" / f"{name}.toml").read_text())
    page = site.player("Ann").get(ME)
    assert "left" in page.all("#budgets")[0]
    page = page.tap("Make the character")
    [(character, before)] = site.game.view().board.characters.items()
    page.tap("Correct the sheet", **rows(page, "Note", ("Fur", "brown")))
    after = site.table.sheet(character)
    assert (after.pop("notes")["Fur"], after) == ("brown", {k: v for k, v in before.sheet.items() if k != "notes"})


def test_that_form_is_gone_once_the_character_is_played(console):
    site = console(party)
    ann = site.player("Ann")
    left_open = ann.get(ME)
    assert "Correct the sheet" not in left_open.tap("Roll the check").all("button")
    assert "is in play" in left_open.tap("Correct the sheet", fails=True, **{"counters-hp": "99"}).failure
