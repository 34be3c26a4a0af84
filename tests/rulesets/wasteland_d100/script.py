"""What players and the GM say in random play."""

from tests.random_play import Script

WORDS = {
    "who": "Ember|Moss|Raider|Rat|Ghost",
    "roll": "sneak|guns +10%|per easy|will moderate|40 2 degrees|medicine or int simple|agi easy jump",
    "length": "1 round|10 minutes|1 hour|3 hours|8 hours|2 days",
    "entry": "agi 0|agi 7|luck 0|luck 60|fumble faces 50|mana 0|int 2|dt 2|dr 50|hp 9|hp none|"
    "sats = 1 ap|bonus Odd = -50% mana|bonus Odd none|immobile|immobile none|knocked out none|"
    "weapon Pistol none|skill guns none|pegasus|max mana 3|max ap none|caster none|friend Moss 4",
    "face": "3|8|13|18|23|28|50|99",
    "junk": "0 ap|beside|{str}|Rat",
}
OF_PLAYERS = """
/check <roll> | /check <roll> | /save <roll> | /attack <who> | /attack <who> with <roll> 1 ap | /answer | /walk 2
/canter 4 | /run 20 hooves | /crouch 1 ap | /tumble | /stand 0 ap | /unjam 1 ap | /sats | /sats off
/task digging 9 ap | /work quarters | /work halves 2 ap | /resume <roll> | /abandon | /done | /hint <who>
/knack Dig minor renew | /knack Dig off | /cast Light 1 ap | /cast Bolt 9 mana | /echoes | /rescue | /sheet | /rest
/sleep 3 | /wake | /wake | /status | /attributes | /secret /check <roll> | /default /walk 1 | /roll <roll>
/spend 1 mana
"""
OF_THE_GM = """
/time <length> | /time <length> | /set <who> <entry> | /set <who> <entry> | /mishap <who> | /next | /stop
/mishap <who> <face> | /stray <who> at Moss | /stray <who> none | /order Ember, Rat, Moss | /round
/injure <who> knocked out <length> | /injure <who> sprain -1 ap <length> | /recover <who> knocked out
/ease <who> sprain -2 | /interrupt <who> | /task <who> aid 8 ap heals Moss 10 | /deed <who> saving
/mixture <who> x2 <length> | /award <who> 3 mana | /recharge <who> <length> | /heal <who> 9 | /report
/ask everyone /check <roll> | /group everyone /save <roll> | /hint <who> <roll> | /correct Ann /check <roll>
"""
SCRIPT = Script(OF_PLAYERS, OF_THE_GM, WORDS, "Ghost")
