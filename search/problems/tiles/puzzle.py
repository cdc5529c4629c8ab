"""The sliding puzzle as a search problem."""

from contextlib import suppress
from typing import Self

from search.errors import BadInput, blaming, excerpt
from search.given import Given, plain, read_choice
from search.problems.base import Problem, State, Verdict
from search.problems.tiles.board import NAMED_GOALS, Board, can_reach
from search.problems.tiles.heuristics import HEURISTICS
from search.problems.tiles.packing import shared_moves
from search.problems.tiles.reading import Shape, read_board, read_size


class Puzzle(Problem):
    def __init__(self, start: Board, goal: Board, heuristic: str = "manhattan", moves: str = "LURD") -> None:
        self.start_board, self.goal_board = start, goal
        self._packed = shared_moves(goal, heuristic, moves)
        self.start = self._packed.pack(start.cells)
        self.goals = frozenset([self._packed.pack(goal.cells)])
        self.heuristic = heuristic
        self.estimate = self._packed.estimate
        self.moves = self._packed.moves
        self.unsolvable = not can_reach(start, goal)
        size = (("size", start.size),) if start.rows != start.columns else ()
        self.options = (
            ("start", start.text),
            ("goal", goal.text),
            *size,
            ("heuristic", heuristic),
            ("moves", moves),
        )

    @classmethod
    def read(cls, given: Given) -> Self:
        start, goal = read_boards(given)
        with blaming("moves"):
            moves = _read_moves(given.one("moves") or "LURD")
        with blaming("heuristic"):
            name = (given.one("heuristic") or "manhattan").replace("_", "-")
            return cls(start, goal, read_choice(name, HEURISTICS), moves)

    def board(self, state: State) -> Board:
        return Board(self.goal_board.rows, self.goal_board.columns, self._packed.unpack(state))

    def shares(self, board: Board) -> list[int]:
        """What each cell adds to h."""
        return self._packed.shares(board.cells)

    def direction(self, state: State, child: State) -> str:
        """Which way the blank moves: L, U, R or D."""
        source, target = self._packed.blank(state), self._packed.blank(child)
        return next(move for move, cell in self.goal_board.neighbours(source) if cell == target)

    def text(self, state: State) -> str:
        return self.board(state).text

    def read_state(self, text: str) -> State:
        return self._packed.pack(read_board(text, (self.goal_board.rows, self.goal_board.columns)).cells)

    def verdict(self) -> Verdict:
        return HEURISTICS[self.heuristic].verdict


def read_goal(text: str, shape: Shape) -> Board:
    word = plain(text).replace("_", "-").replace(" ", "-")
    if len(word) > 1 and word.replace("-", "").isalpha():
        return NAMED_GOALS[read_choice(word, NAMED_GOALS)](*shape)
    return read_board(text, shape)


def read_boards(given: Given) -> tuple[Board, Board]:
    goal_text, size = given.one("goal") or "ordered", given.one("size")
    with blaming("size"):
        shape = read_size(size) if size else None
    option = "source" if given.one("source") and not given.one("start") else "start"
    with blaming(option):
        start = _read_start(given.one(option) or "", goal_text, shape)
    with blaming("goal"):
        return start, read_goal(goal_text, (start.rows, start.columns))


def _read_start(text: str, goal_text: str, shape: Shape | None) -> Board:
    try:
        return read_board(text, shape)
    except BadInput:
        # A goal typed in rows gives its shape to a start typed on one line.
        with suppress(BadInput):
            goal = read_board(goal_text, shape)
            return read_board(text, (goal.rows, goal.columns))
        raise


def _read_moves(text: str) -> str:
    moves = plain(text).upper().replace(" ", "").replace(",", "")
    if sorted(moves) != sorted("LURD"):
        raise BadInput("“%(value)s” is not the letters L, U, R and D in some order.", value=excerpt(text))
    return moves
