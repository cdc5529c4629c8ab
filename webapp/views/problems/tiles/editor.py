"""Typing, rearranging, shuffling and resizing the start and the goal."""

import random
from contextlib import suppress

from werkzeug.datastructures import MultiDict

from search.errors import BadInput, blaming, phrase
from search.given import Given, read_whole
from search.problems.base import Problem
from search.problems.tiles.board import NAMED_GOALS, SIDES, Board, can_reach, ordered, scrambled, shuffled
from search.problems.tiles.puzzle import Puzzle, read_boards, read_goal
from search.problems.tiles.reading import read_board, read_pair
from webapp.views.problems.base import Editor

GOAL_TITLES = {"ordered": phrase("Ordered"), "spiral": phrase("Spiral"), "blank-first": phrase("Blank first")}
_NEAR_MOVES = 12


class TileEditor(Editor):
    template = "problems/tiles/editor.html"
    scripts = ("js/problems/tiles-editor.js",)
    file_option = "start"
    goal_titles = GOAL_TITLES
    sides = SIDES

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(fields)
        if source := fields.pop("source", None):
            fields.setdefault("start", source)

    def fill(self, problem: Problem) -> None:
        assert isinstance(problem, Puzzle)
        self._set_boards(problem.start_board, problem.goal_board)

    def boards(self) -> dict[str, Board | None]:
        """The start and the goal; None for one that cannot be read."""
        with suppress(BadInput):
            return dict(zip(("start", "goal"), read_boards(Given(self.fields.items())), strict=True))
        found: dict[str, Board | None] = {"start": None, "goal": None}
        for name in found:
            with suppress(BadInput):
                found[name] = read_board(self.fields.get(name, ""))
        return found

    def solvable(self) -> bool:
        return can_reach(*read_boards(Given(self.fields.items())))

    def edit(self, form: MultiDict[str, str]) -> None:
        with blaming("start"):
            if pair := read_pair(self.fields.get("start", "")):
                self.fill(Puzzle(*pair))
        action = form.get("edit", "")
        if self.fields.get("goal", "").split() == form.get("goal-shown", "").split():
            self._match_goal_to_start()
        if action == "resize":
            with blaming("size"):
                rows, columns = (
                    read_whole(form.get(side, ""), SIDES[0], SIDES[-1]) for side in ("rows", "columns")
                )
            resized = NAMED_GOALS[self._goal_name() or "ordered"](rows, columns)
            self._set_boards(scrambled(resized, _NEAR_MOVES, random.Random()), resized)
            return
        boards = self.boards()
        start, goal = boards["start"], boards["goal"] or (boards["start"] and _ordered_like(boards["start"]))
        if action in NAMED_GOALS and (board := start or goal):
            self.fields["goal"] = _board_text(NAMED_GOALS[action](board.rows, board.columns))
        elif action in ("shuffle", "near"):
            goal, rng = goal or ordered(3, 3), random.Random()
            self._set_boards(
                shuffled(goal, rng) if action == "shuffle" else scrambled(goal, _NEAR_MOVES, rng), goal
            )
        for name, board in boards.items():
            if board and len(picked := form.getlist(f"pick-{name}")) == 2:
                one, other = (read_whole(cell, 0, len(board.cells) - 1) for cell in picked)
                self.fields[name] = _board_text(board.swapped(one, other))

    def _match_goal_to_start(self) -> None:
        """Resize an unedited named goal to the start's size, so that pasting a start is enough."""
        with suppress(BadInput):
            start, goal = read_board(self.fields.get("start", "")), read_board(self.fields.get("goal", ""))
            if (name := self._goal_name()) and start.size != goal.size:
                self.fields["goal"] = _board_text(read_goal(name, (start.rows, start.columns)))

    def _goal_name(self) -> str | None:
        goal = self.boards()["goal"]
        return next(
            (name for name, make in NAMED_GOALS.items() if goal and make(goal.rows, goal.columns) == goal),
            None,
        )

    def _set_boards(self, start: Board, goal: Board) -> None:
        self.fields.update(start=_board_text(start), goal=_board_text(goal))
        self.fields.pop("size", None)


def _ordered_like(board: Board) -> Board:
    return ordered(board.rows, board.columns)


def _board_text(board: Board) -> str:
    width = len(str(len(board.cells) - 1))
    return "\n".join(" ".join(f"{tile:{width}}" for tile in row) for row in board.lines())
