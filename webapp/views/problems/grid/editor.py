"""Painting, typing, resizing and importing a map, and picking one of its scenarios."""

import random
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePath

from werkzeug.datastructures import MultiDict

from search.errors import BadInput, blaming
from search.given import read_whole
from search.problems.base import Problem
from search.problems.grid.distances import default_heuristic
from search.problems.grid.reading import is_scenario_file, read_map, read_place
from search.problems.grid.scenarios import Scenario, read_scenarios
from search.problems.grid.terrain import FREE, LONGEST_SIDE, WALL, Terrain
from webapp.views.problems.base import Editor

_BLANK = Terrain(12, 8, bytes([FREE]) * 96)
_QUARTER_WALLS = bytes([WALL, FREE, FREE, FREE]) * 64  # translates random bytes
_LISTED = 200  # scenarios in the menu at once


class GridEditor(Editor):
    template = "problems/grid/editor.html"
    scripts = ("js/problems/grid-painter.js",)
    file_option = "source"

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(fields)
        self._read_map = lru_cache(maxsize=2)(read_map)
        self._upload: tuple[str, str] | None = None
        # A scenario file is no option of the search, so the form carries it from edit to edit.
        self.scenario_text = ""
        self.scenarios: list[Scenario] = []

    def fill(self, problem: Problem) -> None:
        self.fields.update(problem.options)

    def load(self, text: str, filename: str) -> None:
        self._upload = text, filename  # `edit` knows the rest of the form

    def terrain(self) -> Terrain | None:
        with suppress(BadInput):
            return self._read_map(self.fields.get("source", "")).terrain
        return None

    def ends(self) -> dict[str, tuple[int, int]]:
        """Where the start and the goal are, as far as each can be read, be it in a wall or off the map."""
        ends = {}
        for name in ("start", "goal"):
            with suppress(BadInput):
                if text := self.fields.get(name, "").strip():
                    ends[name] = read_place(text)
                else:
                    sketch = self._read_map(self.fields.get("source", ""))
                    ends[name] = sketch.terrain.place(getattr(sketch, name))
        return ends

    def picked(self) -> int | None:
        """The scenario whose start and goal the form has."""
        ends = self.fields.get("start"), self.fields.get("goal")
        return next(
            (index for index, each in enumerate(self.scenarios) if (each.start, each.goal) == ends), None
        )

    def menu(self) -> list[tuple[int, int]]:
        """Ranges of scenarios: those near the picked one singly, the others in blocks."""
        near, count = (self.picked() or 0) // _LISTED * _LISTED, len(self.scenarios)
        firsts = sorted({*range(0, count, _LISTED), *range(near, min(near + _LISTED, count))})
        return list(zip(firsts, [*firsts[1:], count], strict=True))

    def edit(self, form: MultiDict[str, str]) -> None:
        action = form.get("edit", "")
        with suppress(BadInput):
            self._keep_scenarios(form.get("scenarios", ""))
        if self._upload:
            self._open(*self._upload)
        elif action == "scenario" and self.scenarios and form.get("scenario"):
            self._pick(read_whole(form["scenario"], 0, len(self.scenarios) - 1))
        elif action in ("resize", "clear", "scatter"):
            self._redraw(action, form)
        else:
            self._follow_the_text(form.get("ends-shown", ""))
        if (before := form.get("diagonal-shown")) and self.fields.get("heuristic") == default_heuristic(
            before
        ):
            self.fields["heuristic"] = default_heuristic(self.fields.get("diagonal", ""))

    def shown_ends(self) -> str:
        return " ".join(self.fields.get(name, "") for name in ("start", "goal"))

    def _follow_the_text(self, shown_ends: str) -> None:
        """An S or a G moves from the text into its field, unless the start or the goal was just changed."""
        with suppress(BadInput):
            sketch, untouched = self._read_map(self.fields.get("source", "")), self.shown_ends() == shown_ends
            for name in sketch.marked:
                self.fields["source"] = sketch.terrain.text
                if untouched or not self.fields.get(name, "").strip():
                    self.fields[name] = sketch.terrain.name(getattr(sketch, name))

    def _open(self, text: str, filename: str) -> None:
        if is_scenario_file(text) or PurePath(filename).suffix.lower() == ".scen":
            with blaming("source"):
                self._keep_scenarios(text)
            self.fields["diagonal"] = "no-corners"  # the rule behind the listed costs
            self._pick(0)
            return
        self.fields.update(source=text, start="", goal="")
        with blaming("source"):
            sketch = self._read_map(text)
        terrain = sketch.terrain
        self.fields.update(
            source=terrain.text, start=terrain.name(sketch.start), goal=terrain.name(sketch.goal)
        )
        if self.scenarios and self.scenarios[0].size != terrain.size:
            self.scenario_text, self.scenarios = "", []

    def _keep_scenarios(self, text: str) -> None:
        scenarios = read_scenarios(text)
        self._check_fit(scenarios[0])
        self.scenario_text, self.scenarios = text, scenarios

    def _pick(self, index: int) -> None:
        with blaming("source"):
            self._check_fit(scenario := self.scenarios[index])
        self.fields.update(start=scenario.start, goal=scenario.goal)

    def _check_fit(self, scenario: Scenario) -> None:
        terrain = self.terrain()
        if terrain is None or terrain.size != scenario.size:
            raise BadInput(
                "These scenarios are for a map of %(size)s cells. Open that map first.", size=scenario.size
            )

    def _redraw(self, action: str, form: MultiDict[str, str]) -> None:
        old = self.terrain() or _BLANK
        width, height = old.width, old.height
        if action == "resize":
            with blaming("source"):
                width, height = (
                    read_whole(form.get(side, ""), 1, LONGEST_SIDE) for side in ("width", "height")
                )
            rows = (old.costs[y * old.width : (y + 1) * old.width] for y in range(height))
            costs = bytearray().join(row[:width].ljust(width, bytes([FREE])) for row in rows)
        elif action == "scatter":
            costs = bytearray(random.randbytes(width * height).translate(_QUARTER_WALLS))
        else:
            costs = bytearray([FREE]) * (width * height)
        for name, (x, y) in ({"start": (0, 0), "goal": (width - 1, height - 1)} | self.ends()).items():
            x, y = max(0, min(x, width - 1)), max(0, min(y, height - 1))
            costs[y * width + x] = costs[y * width + x] or FREE
            self.fields[name] = f"{x},{y}"
        self.fields["source"] = Terrain(width, height, bytes(costs)).text
        self.scenario_text, self.scenarios = "", []
