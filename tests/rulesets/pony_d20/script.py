"""What players and the GM say in random play."""

from tests.random_play import Script

WORDS = {
    "who": "Clover|Clover|Moss|Moss|Wolf|Lurker|Blank|everypony|Nobody",
    "skill": "stealth|jump|dex|Use the Force|pilot|fly|per",
    "ability": "str|dex|con|int|wis|cha",
    "extra": "||||point|point|harmonic|discordic|+3|-20|vs 12|surprised|ranged|with 1d6|vs will|for luck",
    "side": "harmony|discord",
    "place": "Grove|Bog",
    "kind": "flight|spell|combat|language",
    "power": "Kind Word|Whirl|Dash",
    "n": "0|1|1|2|2|3|4|7|14|18|-1|none|999999999",
    "entry": "level|points|hp|max hp|xp|armor|reflex|flight training|spell training|skill slots|adjust con|"
    "growth int|skill allowance|bonus damage|stealth|base attack",
    "text": "alignment discordic|alignment none|class Guard|species Breezie|hit die d6|hit die none|surprised|"
    "surprised off|weapon Claw 2d6|weapon Claw = x|talent Dash (harmonic)|trained jump|spell Whirl",
    "junk": "{dex mod}|point point",
}
OF_PLAYERS = """
/check <skill> <extra> <extra> | /attack <who> <extra> <extra> | /secret /attack <who> <extra>
/check <skill> <extra> <extra> | /attack <who> <extra> <extra> | /secret /attack <who> <extra> | /level | /level
/level <ability>, <ability> | /level feat <kind> training | /activate <power> | /learn <kind> <power>
/learn <skill> | /forget <power> | /forget <skill> | /spend <n> <entry> | /answer <extra> | /done | /sheet
/status | /default /attack <who> point | /damage <n>
"""
OF_THE_GM = """
/set <who> <ability> <n> | /set <who> <entry> <n> | /set <who> <text> | /set <who> <text>, <entry> <n>
/xp <who> 9000 for it | /award <who> <n> <side> for it | /heal <who> 2d6 | /level <who> | /sheet <who>
/aura <place>: <side> <n> | /aura <place>: <n> | /enter <place>: <who>, object Idol | /leave <who> | /interval
/interval <place> | /as <who> /attack <who> <extra> | /as <who> /check <skill> <extra>
/ask everypony /check <skill> | /group <who> /attack <who> | /order <who>, Clover | /round | /stop | /next
/skill rename <skill> to fly | /skill add pilot: dex | /learn <who> <kind> <power> | /forget <who> <power>
/correct Ann /check <skill> <extra> | /npc Imp <n>: <text>, <entry> <n> | /retire Wolf | /return Wolf
"""
SCRIPT = Script(OF_PLAYERS, OF_THE_GM, WORDS, "Lurker")
