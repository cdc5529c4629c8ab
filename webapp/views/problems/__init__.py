"""How each kind of problem is shown, by the name that the `problem` option uses."""

from functools import lru_cache
from typing import Any

from search.setup import Setup
from webapp.views.problems.base import Drawing
from webapp.views.problems.tiles.drawing import TileDrawing

DRAWINGS: dict[str, type[Drawing[Any]]] = {
    "tiles": TileDrawing,
}


@lru_cache(maxsize=1024)
def drawing_of(setup: Setup) -> Drawing[Any]:
    return DRAWINGS[setup.kind](setup.problem)
