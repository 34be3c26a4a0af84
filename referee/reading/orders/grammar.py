"""The small words of English grammar. In another language an order is read without the help that they give."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A verb after one of these is only spoken of, as in "thanks for the kill", unless it is put to use.
ARTICLES = _words("the a an my your our this that good last for")
USING = _words("""
    use using do doing make making submit submitting send sending change changing switch switching move moving throw
    spend spending cast casting place placing carry carrying put putting perform performing take taking run set like
    want
""")
# What follows these colours an order, and is not its target: "kill for Ann" is not "kill Ann".
ASIDES = _words("from with as at by for against before while")
LINKS = _words("on onto upon at to of over is be will 's")
# A name before one of these is the subject of a remark, as in "checking Ann is here".
COPULAS = _words("is 's are was will would has")
IN_PLACE_OF = (("instead", "of"), ("rather", "than"))
PRONOUNS = _words("him her them")
ANYONE = _words("anyone anybody anypony anything any")
HOMES = _words("house home place door bed dream dreams role alignment body corpse")
FIRST_PERSON = _words("i im ill id ive imma ima we let lets gonna going")
# After the first person, these start a new plan: "I'll give him a day".
INTENTS = _words("'ll 'd will would ill id imma ima let lets gonna going better need prefer")
HESITATIONS = _words("hm hmm hmmm eh ehh meh um umm uh er erm ugh ah oh argh well ok okay k alright aight")
# With one of these the writer gives a reason, as in "I don't trust him".
OPINIONS = _words("""
    trust trusting like liking buy buying believe wrong care regret suspect convinced certain confident hate sick tired
    enough hope hoping scum scummy mafia sus suspicious lying liar
""")
THIRD_PERSON = _words("he hes she shes they theyre")
DEMONSTRATIVES = _words("that thats this it its")

# A condition on the night's victim: "if it is Ann", or "if Ann is attacked".
VICTIM_LEADS = _words("it its 's is was the victim target tonight they changelings kill attack pick choose")
VICTIM_LINKS = _words("is am 'm 's was gets get the their tonight")
VICTIM_MARKS = _words("victim attacked targeted chosen picked")
