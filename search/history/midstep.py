"""A search in the middle of a step, for walking through the algorithm one numbered line at a time."""

from collections.abc import Sequence

from search.history.counting import Listing
from search.history.snapshot import Snapshot, Standing

_MAX_MOVED = 20


class EditedListing(Listing):
    """A listing without some nodes, and with some at its end."""

    def __init__(self, listing: Listing, without: Sequence[int], appended: Sequence[int]) -> None:
        self._listing, self._without, self._appended = listing, without, list(appended)
        self._gaps = sorted(place for node in without if (place := listing.position(node)) is not None)
        self._kept = len(listing) - len(self._gaps)

    def __len__(self) -> int:
        return self._kept + len(self._appended)

    def page(self, first: int, count: int) -> list[int]:
        start = first
        for gap in self._gaps:
            start += gap <= start
        kept = [
            node for node in self._listing.page(start, count + len(self._gaps)) if node not in self._without
        ]
        return (kept + self._appended[max(0, first - self._kept) :])[:count]

    def position(self, node: int) -> int | None:
        if node in self._appended:
            return self._kept + self._appended.index(node)
        place = None if node in self._without else self._listing.position(node)
        return place and place - sum(gap < place for gap in self._gaps)


def just_taken(after: Snapshot) -> Snapshot:
    """The step's node has moved to CLOSED, and nothing else has happened yet."""
    snapshot, node = Snapshot(after.setup, after.timeline, after.step - 1), after.current or 0
    snapshot.current, snapshot.next, snapshot.new = node, None, range(0)
    snapshot.open, snapshot.closed = (
        EditedListing(snapshot.open, [node], []),
        EditedListing(snapshot.closed, [], [node]),
    )
    if snapshot.goes_backward(node):
        on_open, on_closed = snapshot.backward_counts
        snapshot.backward_counts = [on_open - 1, on_closed + 1]
    snapshot.override(snapshot[node]._replace(standing=Standing.CLOSED, taken_at=None))
    return snapshot


def unsorted(after: Snapshot) -> Snapshot:
    """The children have joined the end of OPEN."""
    snapshot = Snapshot(after.setup, after.timeline, after.step)
    children = [node for node in snapshot.new[:_MAX_MOVED] if snapshot[node].standing is Standing.OPEN]
    snapshot.next, snapshot.open = None, EditedListing(snapshot.open, children, children)
    return snapshot
