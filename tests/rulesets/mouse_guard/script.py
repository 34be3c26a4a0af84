"""What players and the GM say in random play."""

import re

PLAYS = {"Ember": "Ann", "Moss": "Ben", "Kit": "Cat"}
WORDS = {
    "name": "Ember|Ember|Moss|Moss|Kit|Owl|Rat|Blank",
    "skill": "scout|fighter|nature|will|cook|healer|owl-wise|resources|whittling using health",
    "trait": "bold|keen|brave",
    "condition": "hungry|angry|tired|injured|sick",
    "action": "attack|attack|defend|feint|maneuver|maneuver",
    "n": "0|1|1|2|3|4",
    "extra": "|||||||||gear sword|trait {trait}|impede {trait}|hurt {trait}|persona {n}|tap unnatural|help {name}|fate"
    "|no reroll|+{n}D|-{n}s|using nature unnatural|by {name}|effect disarm sword|effect both",
    "sides": "Ember, Moss vs Owl|Ember, Moss plus Kit vs Owl|Ember vs Moss|Kit, Rat vs Owl plus Blank"
    "|Ember plus Moss, Kit vs Owl plus Rat",
}
ANYONES = """
/test {skill} ob {n} {extra}|/test {skill} ob 4 {extra} {extra}|/test {skill} vs {name} {extra}
/secret /test {skill} ob 2
/recover {condition} {skill}|/recover {name} {condition}|/assist {name} with {skill}|/answer {extra}
/done|/status|/sheet
/fate|/reroll|/keep|/concede {trait}|/orders fate always, maneuver both|/orders reroll always|/recharge {trait}
/raise {trait}|/prologue {condition}|/deplete|/vote mvp {name}, workhorse {name}, embodiment {name}|/terms a feather
/accept|/goal drive off {name}|/disposition {extra}|/script {n} {action} {extra}|/agree {n}|/drop sword|/report
"""
THE_GMS = """
/conflict fight: {sides}|/conflict fight: {sides}|/conflict chase: {sides}|/turn|/turn|/next|/damage {name} {condition}
/damage {name} {n}|/heal {name} {condition}|/award everyone 2 fate /award everyone 2 persona /award everyone 4 checks
/ask everyone /test {skill} ob 3|/group everyone /test {skill} vs Owl|/order Ember, Owl /next /stop|/return {name}
/obstacle nature tests|/season winter /season spring|/reward {name} mvp|/terms peace /accept /as {name} /accept
/set {name} nature 3|/retire {name} /return {name}|/correct Ann /test scout ob 1|/recover {name} sick lose nature
"""
WHEN_AWAITED = {
    "goals": "/goal drive off them /disposition {extra}",
    "scripts": "/script {action} at {enemy} {extra}, {action} at {enemy} {extra}, {action} at {enemy}|/agree 1",
    "choices": "/fate|/reroll|/keep|/effect position|/effect disarm sword|/weapon rope|/concede bold"
    "|/test will vs {name}",
}


def filled(random, patterns, **more):
    text = random.choice(re.split(r"[|\n]", patterns.strip()))
    return re.sub(r"\{(\w+)\}", lambda slot: filled(random, more.get(slot[1]) or WORDS[slot[1]]), text)


def garbled(random, text):
    verb, *words = text.split()
    words += random.sample(['"', ",", ":", "vs", "-7", "99999999999", "with", "effect", "2.", "é"], 2)
    return " ".join([verb, *random.sample(words, random.randint(0, len(words)))])
