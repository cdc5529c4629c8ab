"""The status of many states at once, for drawing a whole map. States must be below 2**31."""

from typing import NamedTuple

import numpy as np

from search.history.counting import Column
from search.history.snapshot import Snapshot
from search.history.timeline import Timeline

_MAX_COPIES = 8  # how many copies of a state to check for one on OPEN or CLOSED


class Survey(NamedTuple):
    """One entry per state asked about. Where `node` is -1 it is unseen, and g, h and f mean nothing."""

    node: Column
    on_open: Column
    on_closed: Column  # seen but on neither list: pruned or forgotten
    g: Column
    h: Column
    f: Column
    backward: Column  # of the side that started from a goal


def survey(snapshot: Snapshot, states: Column) -> Survey:
    """Describe each state by its newest node on OPEN or CLOSED, or else by its newest node."""
    timeline, first = snapshot.timeline, snapshot.first_of_round
    nodes = timeline.newest_nodes(states, first, snapshot.count)
    seen = nodes >= 0
    on_open, on_closed, f = timeline.standings(np.maximum(nodes, 0), snapshot.step)
    on_open, on_closed = on_open & seen, on_closed & seen

    # The newest copy may have been skipped because an older one was closed.
    unlisted = np.flatnonzero(seen & ~on_open & ~on_closed)
    copies = nodes[unlisted]
    for _ in range(_MAX_COPIES):
        if not len(unlisted):
            break
        copies = timeline.newest_nodes(states[unlisted], first, copies)  # type: ignore[arg-type]
        unlisted, copies = unlisted[copies >= 0], copies[copies >= 0]
        on_open[unlisted], on_closed[unlisted], their_f = timeline.standings(copies, snapshot.step)
        listed = on_open[unlisted] | on_closed[unlisted]
        nodes[unlisted[listed]], f[unlisted[listed]] = copies[listed], their_f[listed]
        unlisted, copies = unlisted[~listed], copies[~listed]

    rows = np.maximum(nodes, 0)
    return Survey(
        nodes, on_open, on_closed, timeline.g[rows], timeline.h[rows], f, timeline.go_backward(rows)
    )


def ever_reached(timeline: Timeline, states: Column) -> Column:
    """Those of the states that the search generates at any step. Only these need a survey."""
    return states[timeline.newest_nodes(states, 0, len(timeline.g)) >= 0].astype(np.int32)
