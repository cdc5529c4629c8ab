"""A board that the student slides by hand, with h and h* beside it."""

from typing import NamedTuple

from search.errors import BadInput, TooLarge, blaming
from search.problems.tiles.puzzle import Puzzle
from search.setup import Setup
from search.trace import Status
from webapp.loading import tasks
from webapp.loading.pending import Awaited, awaited
from webapp.loading.verdicts import shortest_of
from webapp.services import services
from webapp.views.problems import drawing_of
from webapp.web.urls import encode, page_url, setup_query, setup_url

MOST_MOVES = 2000
_NODES = 30_000  # for h* of a board too large for the optimal solver, after each move


class Cell(NamedTuple):
    tile: int
    marked: bool
    move: str  # of the blank, if this tile can slide
    hinted: bool


def puzzle_of(setup: Setup) -> Puzzle:
    if not isinstance(setup.problem, Puzzle):
        raise BadInput("It applies only to: %(owners)s.", owners="tiles")
    return setup.problem


class Hand:
    def __init__(self, setup: Setup, slid: str, wants_hint: bool) -> None:
        """`slid` is the blank's moves. One into a wall is passed over: quick key presses can ask for it."""
        if len(slid) > MOST_MOVES:
            with blaming("slid"):
                raise TooLarge("A link can hold at most %(limit)s moves.", limit=f"{MOST_MOVES:,}")
        puzzle, self.drawing = puzzle_of(setup), drawing_of(setup)
        board, self.slid = puzzle.start_board, ""
        for move in slid.upper():
            if (cell := dict(board.neighbours(board.blank)).get(move)) is not None:
                board, self.slid = board.swapped(board.blank, cell), self.slid + move
        self.fields = [pair for pair in setup.options if pair[0] != "choices"]
        self.address = page_url(
            "by-hand",
            setup_query(setup),
            encode([("slid", self.slid)] * bool(self.slid)),
            "hint=1" * wants_hint,
        )
        here = setup.changed({"start": board.text})
        self.search, self.shortest = setup_url(here), setup_url(here, page="shortest")
        self.goal, self.solved = next(iter(puzzle.goals)), board == puzzle.goal_board

        self.h: Awaited[int] = awaited(
            lambda: (
                services().results.get(tasks.estimate, here)
                if puzzle.slow
                else puzzle.estimate(here.problem.start)
            )
        )
        self.true = awaited(lambda: shortest_of(here.changed({"node-limit": str(_NODES)})))
        path = self.true.result.path if self.true.result and self.true.result.status is Status.SOLVED else []
        hint = puzzle.board(path[1]).blank if wants_hint and len(path) > 1 else None
        self.hint = None if hint is None else board.cells[hint]
        moves = {cell: move for move, cell in board.neighbours(board.blank)}
        cells = [
            Cell(tile, bool(share), moves.get(cell, ""), cell == hint)
            for cell, (tile, share) in enumerate(zip(board.cells, puzzle.shares(board), strict=True))
        ]
        self.rows = [cells[first : first + board.columns] for first in range(0, len(cells), board.columns)]
