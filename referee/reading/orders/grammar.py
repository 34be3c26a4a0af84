"""The small words of English grammar. In another language an order is read without the help that they give."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A verb after one of these is only spoken of, as in "thanks for the kill", unless it is put to use.
ARTICLES = _words("the a an my your our this that good nice great cool last for")
USING = _words("""
    use using do doing make making submit submitting send sending change changing switch switching move moving throw
    spend spending cast casting place placing carry carrying put putting perform performing take taking run set like
    want go going
""")
# What follows these colours an order, and is not its target: "kill for Ann" is not "kill Ann".
ASIDES = _words("from with as at by for against before while")
LINKS = _words("on onto upon at to of over is be will 's")
NOT_LINKS = _words("you your it its that a an yes like want have do")  # as in "see you Ann"
# A name before one of these is the subject of a remark, as in "checking Ann is here".
COPULAS = _words("is 's are was will would has")
IN_PLACE_OF = (("instead", "of"), ("rather", "than"))
PRONOUNS = _words("him her them")
ANYONE = _words("anyone anybody anypony anything any")
NO_CHANGE = _words("nothing none put")  # as in "nothing from me" and "staying put"
TONIGHT = _words("tonight tonite 2nite tn")
HOMES = _words("house home place door bed dream dreams role alignment body corpse")
FIRST_PERSON = _words("i im ill id ive imma ima we let lets gonna going")
# After the first person, these start a new plan: "I'll give him a day".
INTENTS = _words("'ll 'd will would ill id imma ima let lets gonna going better need prefer")
HESITATIONS = _words("hm hmm hmmm eh ehh meh um umm uh er erm ugh ah oh argh well ok okay k alright aight")
DITHERING = HESITATIONS - _words("ok okay k")
# What a player has done is a reason to kill them. What they may yet do, or be given, can be a second thought.
PAST = _words("been was were keeps kept did")
LIKING = _words("like liking care wrong")  # "I don't like it" denies no order
PERMISSION = _words("can could may")
REPORTING = _words("sent say said says wrote posted told typed")
LATENESS = _words("late lateness delay slow wait minute")
COMPARING = _words("better worse more smarter safer likelier scummier shadier bigger")
GETTING = _words("do get take try")  # as in "do him"
ADDING = _words("also too plus additionally then")
SIGHS = _words("ugh ah oh argh")
FORWARD = _words("this following below")
ACTING = _words("use using submit submitting send sending take taking make making do doing perform performing")
POSSESSIVES = _words("his her their")
THIRD_PERSON = _words("he hes she shes they theyre")
DEMONSTRATIVES = _words("that thats this it its")

# A condition on the night's victim: "if it is Ann", or "if Ann is attacked".
VICTIM_LEADS = _words("it its 's is was the victim target tonight they changelings kill attack pick choose")
VICTIM_LINKS = _words("is am 'm 's was gets get the their tonight")
VICTIM_MARKS = _words("victim attacked targeted chosen picked")
