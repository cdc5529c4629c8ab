"""Where many states stand at once, for boards that show a whole map. States must be below 2**31."""

from typing import NamedTuple

import numpy as np

from search.history.counting import Column
from search.history.moment import Moment


class Survey(NamedTuple):
    """One entry per state asked about. Where `node` is -1 the state is unseen, and g, h and f mean nothing."""

    node: Column
    on_open: Column
    on_closed: Column  # seen but on neither list: pruned or forgotten
    g: Column
    h: Column
    f: Column


def survey(moment: Moment, states: Column) -> Survey:
    timeline = moment.timeline
    nodes = timeline.newest_holders(states, moment.first_of_round, moment.count)
    seen = nodes >= 0
    rows = np.maximum(nodes, 0)
    on_open, on_closed, f = timeline.standings(rows, moment.step)
    return Survey(nodes, on_open & seen, on_closed & seen, timeline.g[rows], timeline.h[rows], f)
