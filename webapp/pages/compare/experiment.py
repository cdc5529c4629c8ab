"""The experiment: mean nodes by solution depth, as curves and as rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from search.analysis.comparison import Mean
from search.setup import Setup
from webapp.pages.compare.entrants import name_of
from webapp.views import axes
from webapp.views.language import _


@dataclass(frozen=True)
class Series:
    name: str
    means: dict[int, Mean]
    points: list[tuple[float, float]]


class Curves:
    frame = axes.FRAME

    def __init__(self, setups: Sequence[Setup], means: Sequence[dict[int, Mean]]) -> None:
        self.depths = sorted({depth for each in means for depth in each})
        self.x = axes.Axis(0, max(self.depths, default=1), axes.LEFT, axes.RIGHT)
        most = max((mean.generated for each in means for mean in each.values()), default=1)
        self.y = axes.LogAxis(most, axes.BOTTOM, axes.TOP)
        self.series = [
            Series(
                name_of(setup),
                each,
                [(self.x.at(depth), self.y.at(mean.generated)) for depth, mean in each.items()],
            )
            for setup, each in zip(setups, means, strict=True)
        ]

    def rows(self) -> list[Sequence[object]]:
        header: tuple[str, ...] = _("Search"), _("Solution depth"), _("Boards"), _("Mean nodes expanded")
        header += _("Mean nodes generated"), _("Effective branching factor"), _("Mean cost")
        return [
            header,
            *(
                (each.name, depth, *(round(value, 3) for value in mean))
                for each in self.series
                for depth, mean in each.means.items()
            ),
        ]
