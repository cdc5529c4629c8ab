"""How each kind of problem is shown: by the `DRAWING` in the `drawing` module of the folder of its name."""

from pkgutil import resolve_name
from typing import Any
from weakref import WeakKeyDictionary

from search.setup import Setup
from webapp.views.problems.base import Drawing

_drawings: WeakKeyDictionary[Setup, Drawing[Any]] = WeakKeyDictionary()


def drawing_class(kind: str) -> type[Drawing[Any]]:
    found: type[Drawing[Any]] = resolve_name(f"{__name__}.{kind}.drawing:DRAWING")
    return found


def drawing_of(setup: Setup) -> Drawing[Any]:
    """One drawing for as long as the setup lives, so it can keep what it has worked out."""
    return _drawings.get(setup) or _drawings.setdefault(setup, drawing_class(setup.kind)(setup.problem))
