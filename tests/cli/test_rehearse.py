from pathlib import Path

SCENARIO = """
ruleset = "changeling-mafia"
[players]
Ann = "queen"
Ben = { role = "orphan", parent = "Cat" }
Cat = "lunar-guard"
Dan = "mayor"
Eve = "doctor"
[[phases]]
night = ["Ann: kill Eve", "Cat: watch Eve", "Dan: reveal", "Eve: kill Ann"]
[[phases]]
night = []
[[phases]]
day = ["Dan: vote Ann", "Dan: unvote"]
[[phases]]
night = ["Cat: watch Dan"]
"""


def test_a_rehearsal_gives_one_entry_for_each_phase_listed_and_stores_nothing(cli):
    Path("what-if.toml").write_text(SCENARIO)
    answer = cli("rehearse", "--json", "what-if.toml").json
    first, quiet, day, after = answer["phases"]
    assert (first["removed"], first["revealed"], first["refused"]) == (["Eve"], {"Eve": "doctor"}, ["Eve"])
    assert (first["announced"], first["told"]["Cat"]) == ([["mayor-revealed", "Dan"]], [["saw", "Ann"]])
    assert "Nopony died" in quiet["report"]
    assert "Nopony is lynched" not in quiet["report"]
    assert (day["removed"], day["refused"], after["refused"]) == (["Ann"], ["Dan"], ["Cat"])
    assert answer["winners"] == ["Ben", "Cat", "Dan", "Eve"]
    assert "You saw Ann visit" in cli("rehearse", "what-if.toml").out
    assert [path.name for path in Path().iterdir()] == ["what-if.toml"]


def test_a_line_from_no_player_is_a_mistake_in_the_scenario(cli):
    Path("what-if.toml").write_text(SCENARIO.replace("Dan: reveal", "Dna: reveal"))
    assert 'phases[1].night: "Dna: reveal" must start with' in cli("rehearse", "what-if.toml", fails=True).err
