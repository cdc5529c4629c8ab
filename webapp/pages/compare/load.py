"""Loads the two sides of a comparison. Lessons call this too."""

from webapp.loading import tasks
from webapp.loading.pending import NotReady, try_load
from webapp.pages.compare.side_by_side import Side, SideBySide, side_of
from webapp.services import services
from webapp.views.loaded_view import LoadedView
from webapp.views.view_state import ViewState
from webapp.web.read_only import load_view


def load_sides(comparison: SideBySide, step: int) -> list[Side] | NotReady:
    differences = try_load(lambda: services().results.get(tasks.exclusive, comparison.setups))
    if not isinstance(differences, list):
        return differences
    sides = []
    for setup, exclusive in zip(comparison.setups, differences, strict=True):
        loaded = load_view(setup, ViewState(min(step, len(exclusive.at_step) - 1)))
        if not isinstance(loaded, LoadedView):
            return loaded
        sides.append(side_of(loaded, exclusive))
    return sides
