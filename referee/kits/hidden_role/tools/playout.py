"""Plays a whole game by chance, on the rules alone. The template `simulation.txt` states the strategies."""

from datetime import UTC, datetime
from random import Random

from referee.game import decide
from referee.game.outcomes import GameStarted
from referee.game.ruleset import Turn
from referee.game.state import State
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import objections, orders, voting
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.roles import DAY, NIGHT, NOMINATIONS, Ability
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset

NO_TIME = datetime(2030, 1, 1, tzinfo=UTC)
PATIENCE = 40  # days and nights in a row with no removal, after which a game is given up


class Playout:
    def __init__(self, rules: HiddenRoleRuleset, unstarted: State[Board], chance: Random) -> None:
        self._rules = rules
        self._chance = chance
        self._secret = str(chance.getrandbits(64))
        turn = self._turn(unstarted)
        turn.emit(GameStarted(unstarted.settings.players, ""))
        rules.deal(turn)
        rules.begin(turn)
        self.dealt = turn.state

    def finish(self) -> State[Board]:
        state = self.dealt
        while state.ending is None and state.board.quiet_phases < PATIENCE:
            turn = self._turn(state)
            if state.phase.kind == NOMINATIONS:
                suspect = self._chance.choice(state.board.living)
                turn.emit(e.PlayerNominated(suspect, suspect))
            elif state.phase.kind == DAY:
                self._act_by_day(turn)
                self._vote(turn)
            else:
                self._act(turn)
            if turn.state.ending is None:
                decide.close(turn)
            state = turn.state
        return state

    def _turn(self, state: State[Board]) -> Turn[Board]:
        return Turn(self._rules, state, NO_TIME, 1, self._secret)

    def _act_by_day(self, turn: Turn[Board]) -> None:
        for seat in turn.board.living:
            choices = [(name, ability) for name, ability in turn.board.abilities(seat).items() if ability.by_day]
            self._chance.shuffle(choices)
            if turn.state.ending is None:
                any(self._try(turn, seat, *choice) for choice in choices)

    def _vote(self, turn: Turn[Board]) -> None:
        if turn.state.ending:
            return
        suspect = self._chance.choice(turn.board.nominees or turn.board.living)
        for seat in turn.board.living:
            if seat != suspect or not turn.board.setup.house.ban_self_votes:
                voting.vote(turn, e.VoteCast(seat, suspect))
        voting.check_majority(turn)

    def _act(self, turn: Turn[Board]) -> None:
        board, kind = turn.board, turn.state.phase.kind
        window = board.setup.window(kind)
        killers = [self._kill_for(turn, team) for team in board.teams] if kind == NIGHT else []
        for seat in board.living + board.owed:
            choices = [
                (name, ability)
                for name, ability in board.abilities(seat).items()
                if ability.window == window and (ability.step or seat in board.owed) and not ability.shared
            ]
            self._chance.shuffle(choices)
            if seat not in killers or board.setup.house.multitasking:
                any(self._try(turn, seat, *choice) for choice in choices)

    def _kill_for(self, turn: Turn[Board], team: str) -> int | None:
        """By the member who has least else to do."""
        board = turn.board
        for seat in sorted(board.team(team), key=lambda member: len(board.role(member).abilities)):
            for name, ability in sorted(board.abilities(seat).items(), key=lambda each: not each[1].counts_as):
                if ability.shared and self._try(turn, seat, name, ability):
                    return seat
        return None

    def _try(self, turn: Turn[Board], seat: int, name: str, ability: Ability) -> bool:
        """Give the order, with the first targets drawn that the rules will take."""
        board, customs = turn.board, self._rules.customs
        friends = {seat, *board.players[seat].allies}
        pool = [each for each, player in enumerate(board.players) if player.alive != (ability.targets == "revealed")]
        pool = [each for each in pool if each not in friends]
        self._chance.shuffle(pool)
        wanted, text = ability.names, "Hello." if ability.has_text else ""
        for start in range(len(pool) - wanted + 1 if wanted else 1):
            order = e.OrderGiven(seat, name, tuple(pool[start : start + wanted]), step=turn.position, text=text)
            if objections.to_new(turn, customs, order) is None:
                return orders.give(turn, customs, order)
        return False
