"""f of the node taken and the size of OPEN, over the steps reached."""

from dataclasses import dataclass

import numpy as np

from search.history.counting import Column
from webapp.views.nodes import NodeViews

WIDTH, HEIGHT = 1000, 40
_POINTS = 100


@dataclass(frozen=True)
class Chart:
    f_line: str
    open_line: str
    f_now: str
    open_now: int


def chart(views: NodeViews, reached: int) -> Chart:
    timeline, step = views.moment.timeline, views.moment.step
    known = min(reached, timeline.last_step)
    steps = np.linspace(0, known, min(known + 1, _POINTS)).round().astype(np.intp)
    xs = (steps * WIDTH // max(reached, 1)).tolist()
    f = timeline.f_taken[steps].astype(float)
    return Chart(
        f_line=_line(xs, f - f.min()),
        open_line=_line(xs, timeline.open_size[steps].astype(float)),
        f_now=views.f(timeline.f_taken.item(step)),
        open_now=timeline.open_size.item(step),
    )


def _line(xs: list[int], values: Column) -> str:
    ys = (HEIGHT - 2 - values * (HEIGHT - 4) / (values.max() or 1)).round().astype(int).tolist()
    return " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
