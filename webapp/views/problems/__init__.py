"""How each kind of problem is shown: by the `DRAWING` in the `drawing` module of the folder of its name."""

from pkgutil import resolve_name
from typing import Any

from search.setup import Setup
from webapp.views.problems.base import Drawing


def drawing_class(kind: str) -> type[Drawing[Any]]:
    found: type[Drawing[Any]] = resolve_name(f"{__name__}.{kind}.drawing:DRAWING")
    return found


def drawing_of(setup: Setup) -> Drawing[Any]:
    """The same drawing for as long as the setup lives, so that it can cache what it works out."""
    return setup.derived(_new_drawing)


def _new_drawing(setup: Setup) -> Drawing[Any]:
    return drawing_class(setup.kind)(setup.problem)
