"""Where many states stand at once, for boards that show a whole map. States must be below 2**31."""

from typing import NamedTuple

import numpy as np

from search.history.counting import Column
from search.history.snapshot import Snapshot
from search.history.timeline import Timeline

_MOST_COPIES = 8  # that are looked through for one still on a list


class Survey(NamedTuple):
    """One entry per state asked about. Where `node` is -1 it is unseen, and g, h and f mean nothing."""

    node: Column
    on_open: Column
    on_closed: Column  # seen but on neither list: pruned or forgotten
    g: Column
    h: Column
    f: Column


def survey(snapshot: Snapshot, states: Column) -> Survey:
    """Each state by its newest node on OPEN or CLOSED, or else by its newest node."""
    timeline, first = snapshot.timeline, snapshot.first_of_round
    nodes = timeline.newest_holders(states, first, snapshot.count)
    seen = nodes >= 0
    on_open, on_closed, f = timeline.standings(np.maximum(nodes, 0), snapshot.step)
    on_open, on_closed = on_open & seen, on_closed & seen

    # The newest copy may have been skipped because an older one was closed.
    lost = np.flatnonzero(seen & ~on_open & ~on_closed)
    copies = nodes[lost]
    for _ in range(_MOST_COPIES):
        if not len(lost):
            break
        copies = timeline.newest_holders(states[lost], first, copies)  # type: ignore[arg-type]
        lost, copies = lost[copies >= 0], copies[copies >= 0]
        on_open[lost], on_closed[lost], their_f = timeline.standings(copies, snapshot.step)
        listed = on_open[lost] | on_closed[lost]
        nodes[lost[listed]], f[lost[listed]] = copies[listed], their_f[listed]
        lost, copies = lost[~listed], copies[~listed]

    rows = np.maximum(nodes, 0)
    return Survey(nodes, on_open, on_closed, timeline.g[rows], timeline.h[rows], f)


def ever_reached(timeline: Timeline, states: Column) -> Column:
    """Those of the states that some node holds, at any step: the only ones worth a survey."""
    return states[timeline.newest_holders(states, 0, len(timeline.g)) >= 0].astype(np.int32)
