"""Reads a PM or a line of a team's chat as night orders."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from referee.game.state import State
from referee.kits.hidden_role import chats
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.moves import Misreading, Moves, Order
from referee.kits.hidden_role.roles import LATE, PARTING, PASS, Ability
from referee.reading.calls import call_in
from referee.reading.hidden import shown_spans
from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.orders import (
    Misread,
    Speaker,
    Spoken,
    Wording,
    first_words,
    loud_text,
    order_labels,
    own_words,
    read_orders,
    split_labels,
)
from referee.reading.spans import QUOTED, STRUCK, text_of
from referee.reading.votes import read_ballot

TEXTS = ("will", "note", "story")
# A misread order for any other effect, a ruleset's own included, may cost a life.
_GENTLE_EFFECTS = (
    *("inspect", "watch", "follow", "protect", "rescue", "block", "jail", "lock", "swap", "lodge", "examine"),
    *("observe", "commute", "rolestop", "abduct", "invite", "greet", "vend", "message"),
)
_IF_I_FALL = re.compile(
    r"\b(?:if|when) i(?: die| go|(?:['’]m| am| get) (?:killed|removed|taken|voted out|lynched|eliminated))"
    r"(?= *(?:[,.]|$|i\b|shoot|avenge|take))",
    re.IGNORECASE,
)
_LONGEST_WITH_TEXT = 10_000
_LABELLED_LINE = re.compile(rf"(?im)^\W*(?:my )?(?:last )?(?:{'|'.join(TEXTS)}) ?:")
_DAY_NAMED = re.compile(r"\b(?:day|d) ?(\d{1,3})\b", re.IGNORECASE)
_NIGHT_NAMED = re.compile(r"\b(?:night|n) ?(\d{1,3})\b", re.IGNORECASE)


def chat_message(state: State[Board], seat: int, message: Message) -> Moves:
    """A team talks plans over, so there only bold text, or a line that starts with a slash, gives an order."""
    order, text = _split_off_text(state.board, seat, loud_text(read_spans(message.text, message.markup)))
    moves = _with_text(state.board, orders_in(state, seat, order, in_company=True), text)
    moves = replace(moves, talk="", follow_up=True) if moves.orders or moves.misread else Moves()
    return replace(moves, in_night_chat=chats.has_night_chat(state.board, seat))


def private_message(state: State[Board], seat: int, message: Message) -> Moves:
    spans = read_spans(message.text, message.markup)
    spoken, texts = split_labels(spans, TEXTS)
    whole = text_of(spans, QUOTED | STRUCK)
    if texts and _split_off_text(state.board, seat, spoken)[0] != spoken and not _LABELLED_LINE.search(whole):
        spoken, texts = whole, {}  # "message Ann: note: he lied" leaves no note
    spoken, text = _split_off_text(state.board, seat, spoken)
    moves = _with_text(state.board, orders_in(state, seat, own_words(spoken, state.settings.vocabulary)), text)
    if moves.orders or moves.misread or texts:
        talk = "" if moves.talk == "thanks" else moves.talk
        return replace(
            _with_texts(moves, texts, message), talk=talk or ("remarks" if call_in(spoken) else ""), follow_up=True
        )
    if moves.talk != "question" and read_ballot(message.text, "bare", state.roster, state.board.living):
        return Moves(misread=(Misreading("vote-in-private"),), follow_up=True)
    # A PM that is all quotation may be an order in the wrong tags, so its sender must hear that none was taken.
    return Moves(talk=moves.talk if re.search(r"\w", spoken) else "remarks", follow_up=True)


def _split_off_text(board: Board, seat: int, spoken: str) -> tuple[str, str]:
    """In "message Ann: trust me", what follows the colon is for Ann, and is no order."""
    verbs = first_words(form for each in board.abilities(seat).values() if each.has_text for form in each.forms)
    pattern = rf"(?is)(.*?\b(?:{'|'.join(sorted(verbs))})\b:?[^:\n]+):(.*)"
    found = re.fullmatch(pattern, spoken) if verbs and len(spoken) < _LONGEST_WITH_TEXT else None
    return (found[1], found[2].strip()) if found else (spoken, "")


def _with_text(board: Board, moves: Moves, text: str) -> Moves:
    """If no order takes the text, it was no such thing, and what it said has not been read."""
    takers = [each for each in moves.orders if each.ability != PASS and board.setup.abilities[each.ability].has_text]
    if text and not takers and not moves.misread:
        return Moves(misread=(Misreading("unclear"),))
    return replace(moves, orders=tuple(replace(each, text=text) if each in takers else each for each in moves.orders))


def _with_texts(moves: Moves, typed: dict[str, str], message: Message) -> Moves:
    """A text is published, so it loses what is in tags that a forum hides. One with nothing left is refused."""
    if not typed:
        return moves
    _, shown = split_labels(shown_spans(message), TEXTS)
    if shown.keys() != typed.keys():  # a label was hidden, so the words after it might be published under another
        shown = {}
    texts = {kind: shown[kind] for kind in shown if shown[kind] or not typed[kind]}
    return replace(
        moves,
        texts=texts,
        shortened=tuple(kind for kind in texts if texts[kind] != typed[kind]),
        misread=(*moves.misread, *(Misreading("text-is-hidden", kind) for kind in typed if kind not in texts)),
    )


def orders_in(state: State[Board], seat: int, text: str, *, in_company: bool = False) -> Moves:
    if any(ability.window == PARTING for ability in state.board.abilities(seat).values()):
        text = _IF_I_FALL.sub("", text)  # that is what a standing shot means anyway
    try:
        said, talk = read_orders(text, _wordings(state.board, seat), _speaker(state, seat, in_company))
    except Misread as misread:
        return Moves(misread=(Misreading(misread.reason, misread.text),))
    own = state.board.abilities(seat)
    if any(each.name in own and own[each.name].by_day == "at-once" for each in said) and _is_for_later(state, text):
        return Moves(misread=(Misreading("works-at-once"),))
    nights = sorted({int(number) for number in _NIGHT_NAMED.findall(text)}) if said else []
    return Moves(orders=tuple(Order(*each) for each in said), nights=tuple(nights), talk=talk)


def _is_for_later(state: State[Board], text: str) -> bool:
    """An order that works at once cannot be taken back, so it is not taken with any word of another time."""
    today, said = state.counts.get(state.board.setup.morning, 0), re.sub(r"[\W_]+", " ", f" {text.casefold()} ")
    is_another_day = any(int(number) != today for number in _DAY_NAMED.findall(text))
    is_put_off = any(f" {each} " in said for each in state.settings.vocabulary["order_delays"])
    return state.board.by_day and bool(is_another_day or is_put_off or _NIGHT_NAMED.search(text))


def labels(state: State[Board]) -> Collection[str]:
    wordings = [
        Wording(name, ability.forms) for name, ability in state.board.setup.abilities.items() if not ability.extra
    ]
    verbs = first_words(form for each in wordings for form in each.forms)
    return {*verbs, *order_labels(wordings, state.settings.vocabulary), *TEXTS, "last will"}


def _wordings(board: Board, seat: int) -> list[Wording]:
    """The seat's own, and the ruleset's usual ones, in play or not, so that a refusal tells nothing of the cast."""
    own, setup = board.abilities(seat), board.setup
    known = {
        name: own.get(name, each)
        for name, each in setup.abilities.items()
        if name in own or not (each.extra or name in setup.own.abilities)
    }
    implied = _only_ability(board, seat, own)
    return [
        Wording(
            name,
            _forms(name, own) if name in own else ability.forms,
            ability.styles,
            own=name in own,
            conditional=ability.window == LATE,
            deadly=ability.effect not in _GENTLE_EFFECTS or bool(ability.by_day),
            implied=name == implied,
            slot=ability.slot if ability.step or ability.window else name,
            of_the_dead=ability.targets == "revealed",
        )
        for name, ability in known.items()
    ]


def _forms(name: str, own: dict[str, Ability]) -> tuple[str, ...]:
    """A verb that two of a seat's abilities share belongs to the one whose card shows it, if either does (N5)."""
    theirs = {verb for other, x in own.items() if other != name for form in x.forms for verb in _lone_verbs(form)}
    taken, forms = theirs - {own[name].syntax.split()[0]}, []
    for form in own[name].forms:
        if taken.isdisjoint(_lone_verbs(form)):
            forms.append(form)
        elif verbs := [verb for verb in _lone_verbs(form) if verb not in taken]:
            forms.append(" ".join(["/".join(verbs), *form.split()[1:]]))
    return tuple(forms)


def _lone_verbs(form: str) -> list[str]:
    """Its synonyms, unless the verb has a second word, as "look into" has."""
    verbs, *rest = form.split()
    return verbs.split("/") if rest[:1] in ([], ["X"]) else []


def _only_ability(board: Board, seat: int, own: dict[str, Ability]) -> str | None:
    """What a bare name is for. A hunter is asked for one only once they have fallen."""
    if seat in board.owed:
        names = board.abilities_for(seat, PARTING)
    else:
        names = [name for name, ability in own.items() if ability.step]
    is_answer = any(vote.seat == seat for vote in board.unclear)  # to the question of whom they voted for
    return names[0] if len(names) == 1 and not is_answer else None


def _speaker(state: State[Board], seat: int, in_company: bool) -> Speaker:
    board, player = state.board, state.board.players[seat]
    names = (*state.settings.gms, player.role, player.team, board.role(seat).title, state.seats[seat].name)
    standing = (each for each in board.orders if each.seat == seat and each.ability != PASS)
    return Speaker(
        seat,
        state.roster,
        filler=frozenset(re.findall(r"[^\W_]+", " ".join(names).casefold())),
        vocabulary=state.settings.vocabulary,
        names=tuple(state.players),
        living=tuple(board.living),
        allies=tuple(player.allies),
        standing=tuple(Spoken(x.ability, x.targets, x.style, x.when, x.unless) for x in standing),
        in_company=in_company,
    )
