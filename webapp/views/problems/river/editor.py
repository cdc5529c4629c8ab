"""Choosing how many people there are, and how many the boat holds."""

from contextlib import suppress

from werkzeug.datastructures import MultiDict

from search.errors import BadInput
from search.given import Given
from search.problems.base import Problem
from search.problems.river import MOST_PAIRS, MOST_SEATS, River
from webapp.views.problems.base import Editor
from webapp.views.problems.river.scene import Scene, scene

_LIMITS = {"pairs": MOST_PAIRS, "boat": MOST_SEATS}


class RiverEditor(Editor):
    template = "problems/river/editor.html"
    file_option = "pairs"

    def fill(self, problem: Problem) -> None:
        self.fields.update(problem.options)

    def edit(self, form: MultiDict[str, str]) -> None:
        direction, _, name = form.get("edit", "").partition("-")
        if direction in ("more", "fewer") and name in _LIMITS:
            count = int(dict(self._river().options)[name]) + (1 if direction == "more" else -1)
            self.fields[name] = str(max(1, min(count, _LIMITS[name])))

    def preview(self) -> tuple[River, Scene] | None:
        with suppress(BadInput):
            river = self._river()
            return river, scene(river, river.start)
        return None

    def _river(self) -> River:
        return River.read(Given(pair for pair in self.fields.items() if pair[0] in _LIMITS))
