"""The everyday English around an order. A word that is not listed is never skipped over."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# May stand anywhere in an order without changing it.
FILLER = _words("""
    i 'll 'm 'd 's ill im id we let lets us me my myself our you your it its that this the a an am is be will
    shall would like love want wanna wish choose chose decided have 've going gonna go ahead intend plan try to do
    use using tell in on up out over off of for and then also just now still again instead too here down ok okay
    alright right well yes yeah yep sure so actually definitely final officially simply really
    tonight night tonite evening overnight n action order orders move choice target ability power
    submit submitting send sending change changing new mind make one last first second shot time round
    please pls plz kindly thanks thank thx ty cheers much very sorry hi hello hey dear good gm mod moderator
    referee host house home place door bed pony player lol think guess though role
""")
# Of those, what may stand between a verb and its name. "Kill for Ann" is not "kill Ann".
LINKS = _words("on at to of over in into out up upon the is will be 's target player pony tonight please and now just")
# A verb after one of these is only spoken of, as in "thanks for the kill", unless it is put to use.
ARTICLES = _words("the a an my your our this that good last for")
USING = _words("use using do make submit submitting send sending change changing switch carry put")
SELF = _words("me myself self")
HOMES = _words("house home place door bed dream dreams role alignment body corpse")
JOINERS = _words("and or plus also then")

NEGATIONS = _words("not no never nobody noone none neither nor dont wont cant cannot without stop avoid refuse")
CONDITIONS = _words("if unless otherwise else provided providing assuming whichever whoever depending until when")
LATER = _words("tomorrow next later every each always yesterday")
HEDGES = _words("maybe perhaps might probably possibly either or except considering thinking random randomly")
QUESTIONS = _words("can could may should what why who whom how whether does did")
POLITE = _words("you please pls plz")
RETRACTIONS = _words(
    "wait actually scratch nevermind nvm jk kidding joking mind ignore disregard forget rather"
) | _words("mean meant oops whoops typo correction cancelled canceled retracted withdrawn back")
OTHERS = _words("special other")

# What follows these explains the order, and may name anyone.
REASONS = _words("because cause cuz since")
# What follows these colours the order, and may name no one.
ASIDES = _words("from with as at by for against so")

SENTENCE_ENDS = frozenset(".!?;\n…")
CLAUSE_ENDS = SENTENCE_ENDS | frozenset(",:()-–—")

# A condition on the night's victim: "if it is Ann", or "if Ann is attacked".
VICTIM_LEADS = _words("it its 's is was the victim target tonight they changelings kill attack pick choose")
VICTIM_LINKS = _words("is am 'm 's was gets get the their tonight")
VICTIM_MARKS = _words("victim attacked targeted chosen picked")


def is_everyday(word: str) -> bool:
    """Whether the word has a sense of its own around an order, and so cannot be an order's verb."""
    kinds = (FILLER, NEGATIONS, CONDITIONS, LATER, HEDGES, QUESTIONS, RETRACTIONS, REASONS, ASIDES, SELF)
    return any(word in kind for kind in kinds)
