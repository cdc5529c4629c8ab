"""The whole tree as a silhouette: each level as wide as it has nodes, with a mark where the window is."""

from dataclasses import dataclass

import numpy as np

from search.history.snapshot import Snapshot
from search.trace import Node
from webapp.views.step_chart import evenly

WIDTH, HEIGHT = 100, 100
_LEVELS = 32


@dataclass(frozen=True)
class Overview:
    outline: str
    deepest: int
    depth: int
    x: int
    y: int
    halves: str  # each sampled level's half-width, top to bottom, to turn a click into a spot


def overview(snapshot: Snapshot, focus: Node) -> Overview:
    shape, deepest, depth = (
        snapshot.timeline.shape,
        snapshot.timeline.deepest.item(snapshot.step),
        snapshot[focus].depth,
    )
    depths = evenly(deepest, _LEVELS)
    widths = shape.widths(np.append(depths, depth), snapshot.count)
    # The square root keeps the narrow levels visible beside those thousands of times wider.
    *halves, half = (
        np.maximum(np.sqrt(widths / max(widths.max(), 30)) * WIDTH / 2, 1).round().astype(int).tolist()
    )
    ys = (depths * HEIGHT // max(deepest, 1)).tolist()
    right = [f"{WIDTH // 2 + each},{y}" for each, y in zip(halves, ys, strict=True)]
    left = [f"{WIDTH // 2 - each},{y}" for each, y in zip(halves, ys, strict=True)]
    along = (snapshot.place_in_level(focus) + 0.5) / int(widths[-1])
    return Overview(
        outline=" ".join(right + left[::-1]),
        deepest=deepest,
        depth=depth,
        x=round(WIDTH / 2 + (2 * along - 1) * half),
        y=depth * HEIGHT // max(deepest, 1),
        halves=" ".join(map(str, halves)),
    )
