"""The step table that homework asks for: the node taken, and OPEN and CLOSED afterwards."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from search.history.snapshot import Snapshot
from webapp.exports.spreadsheet import as_csv
from webapp.views.language import _
from webapp.views.nodes import NodeViews


class Row(NamedTuple):
    step: int
    node: str
    state: str
    numbers: tuple[float | str, ...]  # g, h and f
    open: str
    closed: str


class Table:
    def __init__(self, snapshot: Snapshot) -> None:
        self.rows = list(_rows(snapshot))

    def printed(self) -> list[tuple[str, ...]]:
        """With its header. A state is given only where the label does not spell it."""
        rows = (
            (
                str(row.step),
                row.node if row.state in row.node else f"{row.node} {row.state}",
                row.open,
                row.closed,
            )
            for row in self.rows
        )
        return [(_("Step"), _("Node taken"), _("OPEN, with f"), _("CLOSED")), *rows]


def csv(table: Table) -> str:
    header = (_("Step"), _("Node taken"), _("State"), "g", "h", "f", _("OPEN, with f"), _("CLOSED"))
    return as_csv([header, *((*row[:3], *row.numbers, *row[4:]) for row in table.rows)])


def markdown(table: Table) -> str:
    header, *rows = (
        [re.sub(r"[\\`*_{}\[\]<>|&~$!#@:]", r"\\\g<0>", cell) for cell in row] for row in table.printed()
    )
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---:", "---", "---", "---"], *rows))


def _rows(last: Snapshot) -> Iterator[Row]:
    setup, timeline, views = last.setup, last.timeline, NodeViews(last)
    label, number = cache(views.label), views.drawing.number

    @cache
    def entry(node: int, f: int) -> str:
        return f"{label(node)}({views.f(f)})"

    for step in range(last.step + 1):
        snapshot = Snapshot(setup, timeline, step)
        waiting, closed = (listing.page(0, len(listing)) for listing in (snapshot.open, snapshot.closed))
        fs = (
            [snapshot[node].f for node in waiting]
            if len(timeline.returned_f)
            else timeline.f[waiting].tolist()
        )
        lists = ", ".join(map(entry, waiting, fs)), ", ".join(map(label, closed))
        if snapshot.current is None:
            yield Row(0, "", "", ("", "", ""), *lists)
        else:
            facts = snapshot.previous[snapshot.current]
            texts = number(facts.g), number(facts.h), views.f(facts.f)
            numbers = tuple(float(text) if "." in text else int(text) for text in texts)
            yield Row(step, label(facts.node), setup.problem.text(facts.state), numbers, *lists)
