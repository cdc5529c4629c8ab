"""The algorithm "I choose": a click on a node of OPEN expands it."""

from search.algorithms import Discipline
from search.history.snapshot import Standing
from search.options import MOST_CHOICES
from search.setup import Setup
from webapp.views.loaded_view import LoadedView


def with_choice(loaded: LoadedView) -> Setup | None:
    """The setup that expands the selected node next, if the student may choose it."""
    snapshot, node = loaded.snapshot, loaded.view_state.node
    if snapshot.setup.algorithm.discipline is not Discipline.CHOSEN or node is None or snapshot.ended:
        return None
    if snapshot[node].standing is not Standing.OPEN:
        return None
    # At the limit this gives one choice too many, which `Setup` refuses with a message.
    earlier = snapshot.timeline.taken[1 : min(snapshot.step, MOST_CHOICES) + 1].tolist()
    return snapshot.setup.changed({"choices": ",".join(map(str, [*earlier, node]))})
