"""One page of OPEN or CLOSED."""

from dataclasses import dataclass

from search.exercises.ordering import sample_of_open
from search.history.counting import Listing
from search.history.snapshot import Standing
from webapp.views.nodes import NodeView, NodeViews
from webapp.views.view_state import ViewState

WHOLE, PAGE = 12, 5  # a list of up to WHOLE rows is shown in full; a longer one, PAGE rows at a time


@dataclass(frozen=True)
class Page:
    name: Standing
    rows: list[NodeView]
    total: int
    first: int  # counted from 1
    last: int
    earlier: int | None  # where the previous page starts; `later` is for the next page
    later: int | None


def page(views: NodeViews, name: Standing, listing: Listing, asked: int | None) -> Page:
    """The page starting at `asked`, else the selected node's, else OPEN's first or CLOSED's last page."""
    total, selected = len(listing), views.selected
    size = WHOLE if total <= WHOLE else PAGE
    first = 0 if name is Standing.OPEN else max(0, total - size)
    if asked is not None and total > size:
        first = max(0, min(asked, total - 1))
    elif selected is not None and views.snapshot[selected].standing is name:
        position = listing.position(selected) or 0
        if not first <= position < first + size:
            first = position
    rows = [views[node] for node in listing.page(first, size)]
    last = first + len(rows)
    return Page(
        name,
        rows,
        total,
        first + 1,
        last,
        max(0, first - size) if first else None,
        last if last < total else None,
    )


def by_age(views: NodeViews) -> Page:
    """OPEN in an order that does not reveal which node is next."""
    rows = [views[node] for node in sample_of_open(views.snapshot, WHOLE)]
    return Page(Standing.OPEN, rows, len(views.snapshot.open), 1, len(rows), None, None)


def list_pages(views: NodeViews, view_state: ViewState, hide_next: bool) -> list[Page]:
    """OPEN and CLOSED."""
    snapshot = views.snapshot
    return [
        by_age(views) if hide_next else page(views, Standing.OPEN, snapshot.open, view_state.open_from),
        page(views, Standing.CLOSED, snapshot.closed, view_state.closed_from),
    ]
