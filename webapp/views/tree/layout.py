"""A column and a row for each node of the tree, whatever its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log

import numpy as np

from search.history.counting import Column
from search.history.snapshot import Snapshot
from search.trace import NO_NODE, Node
from webapp.views.problems import drawing_of
from webapp.views.tree.ghosts import Ghost
from webapp.views.tree.large_layout import base_step, large_columns
from webapp.views.tree.tidy import tidy_columns

MOST_ELEMENTS = 500  # up to this many nodes are SVG elements; more are drawn in an image
_EXACT_ROWS, _ROW_GROWTH = 40, 1.06


@dataclass(frozen=True)
class Layout:
    """Its entries are `nodes` and then `ghosts`. `parents` refers to entries, and is -1 for a root."""

    nodes: Sequence[Node]
    ghosts: Sequence[Ghost]
    parents: Column
    columns: Column
    rows: Column
    width: float  # in columns
    height: int  # in rows
    base_step: int | None = None  # of a large tree: the step that decided its layout


def whole_layout(snapshot: Snapshot, is_zoomed: bool = False) -> Layout:
    if snapshot.count <= MOST_ELEMENTS:
        return tidy_layout(snapshot, range(snapshot.count))
    return large_layout(snapshot, snapshot.step if is_zoomed else base_step(snapshot))


def tidy_layout(snapshot: Snapshot, nodes: Sequence[Node], ghosts: Sequence[Ghost] = ()) -> Layout:
    """`nodes` are in ascending order. One whose parent is not among them is drawn as a root."""
    entry_of = {node: entry for entry, node in enumerate(nodes)}
    above = [*snapshot.timeline.parent[nodes].tolist(), *(ghost.parent for ghost in ghosts)]
    parents, rows = [entry_of.get(parent, NO_NODE) for parent in above], list[int]()
    for parent in parents:
        rows.append(0 if parent == NO_NODE else rows[parent] + 1)
    columns = tidy_columns(parents)
    return Layout(
        nodes, ghosts, np.array(parents), np.array(columns), np.array(rows), max(columns) + 1, max(rows) + 1
    )


def large_layout(snapshot: Snapshot, base: int) -> Layout:
    timeline, count, cache = snapshot.timeline, snapshot.count, drawing_of(snapshot.setup).cache.layouts
    cached = cache.get(timeline)
    if cached is None or cached[0] != base:
        cached = cache[timeline] = base, *large_columns(timeline, timeline.generated.item(base))
    _, columns, width = cached
    height = timeline.deepest.item(snapshot.step) + 1
    if height > _EXACT_ROWS:  # rounded up, so that a deepening tree keeps its image for a while
        height = ceil(_ROW_GROWTH ** ceil(log(height, _ROW_GROWTH)))
    rows = timeline.depth[:count]
    return Layout(range(count), (), timeline.parent[:count], columns[:count], rows, width, height, base)
