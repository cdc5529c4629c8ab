"""The layout of a large tree, in a few passes over numpy columns."""

from bisect import bisect_right

import numpy as np

from search.history.counting import Column
from search.history.snapshot import Snapshot
from search.history.timeline import Timeline

MOST_RECENT = 400  # nodes generated since the base step
_SHORTEST_RUN, _LONGEST_RUN = 64, 256  # steps plus nodes between two base steps
_SPARSE = 8  # leaves for each node of the widest level, above which a tree is laid out by levels
_RECENT_GAP = 0.6  # columns between siblings that are newer than the base step


def base_step(snapshot: Snapshot) -> int:
    """The step whose layout and image this one reuses. It is never later, so it gives nothing away."""
    generated, step = snapshot.timeline.generated, snapshot.step
    if snapshot.ended:
        return step
    work = step + snapshot.count
    run = min(max(1 << max(work.bit_length() - 6, 0), _SHORTEST_RUN), _LONGEST_RUN)
    after = bisect_right(range(step + 1), work - work % run, key=lambda each: each + generated.item(each))
    base = max(after - 1, 0)
    return base if snapshot.count - generated.item(base) <= MOST_RECENT else step


def large_columns(timeline: Timeline, count: int) -> tuple[Column, float]:
    """The columns of the first `count` nodes and of `MOST_RECENT` more, and how many columns there are.

    Only the first `count` decide the layout. The others hang close under their parents.
    """
    shape, columns = timeline.shape, np.empty(min(count + MOST_RECENT, len(timeline.parent)))
    leaves = shape.leaves_before(count)
    widths = np.bincount(timeline.depth[:count])
    if (width := leaves.item(-1)) <= _SPARSE * widths.max():
        # Each leaf gets one column, and each node is centred over its leaves.
        first = shape.place[:count]
        columns[:count] = (leaves[first] + leaves[first + shape.size[:count]] - 1) / 2
    else:
        # In a deep and narrow tree that would make very long edges. Each level is centred instead.
        width, nodes = int(widths.max()), shape.by_level[shape.by_level < count]
        level_starts = np.cumsum(widths) - widths
        columns[nodes] = np.arange(count) - np.repeat(level_starts - (width - widths) / 2, widths)
    _place_recent(timeline, columns, count, width)
    return columns, width


def _place_recent(timeline: Timeline, columns: Column, first: int, width: int) -> None:
    while first < len(columns):
        end, parent = timeline.generated.item(timeline.generated_at(first)), timeline.parent.item(first)
        middle = width - 1 if parent < 0 else columns.item(parent)
        for node in range(first, min(end, len(columns))):
            columns[node] = min(max(middle + (node - (first + end - 1) / 2) * _RECENT_GAP, 0), width - 1)
        first = end
