"""OPEN: nodes wait in buckets of equal f, and a discipline says which is the head."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from search.evaluation import Evaluation
from search.trace import NO_NODE, Node, Trace, Why

_ABOVE_ANY_H = 1 << 64


class Frontier(dict[int, list[Node]]):
    """Maps a rank to the nodes waiting there; `OPEN[rank].append(node)` keeps all of OPEN sorted.

    The rank is f, with h as its last digits under the `low-h` tie rule. A node removed from the
    middle stays in its bucket and is passed over when it reaches the head.
    """

    def __init__(self, trace: Trace, evaluation: Evaluation, ties: str, name: Callable[[Node], str]) -> None:
        self.trace = trace
        self.ranking = evaluation
        if ties == "low-h":
            g, h, depth, scale = (weight * _ABOVE_ANY_H for weight in evaluation)
            self.ranking = Evaluation(g, h + 1, depth, scale)
        self._ties, self._name = ties, name
        self._ranks: list[int] = []  # a heap
        self._started: dict[int, Iterator[Node]] = {}
        self._removed: set[Node] = set()

    def __missing__(self, rank: int) -> list[Node]:
        heappush(self._ranks, rank)
        bucket = self[rank] = []
        return bucket

    def add(self, node: Node) -> None:
        trace = self.trace
        self[self.ranking.f(trace.g[node], trace.h[node], trace.depth[node])].append(node)

    def remove(self, node: Node, why: Why, by: Node = NO_NODE) -> None:
        self._removed.add(node)
        self.trace.remove(node, why, by)

    def lowest_first(self) -> Iterator[Node]:
        """Global best-first: always the node of lowest f on all of OPEN."""
        ranks, started, removed = self._ranks, self._started, self._removed
        while ranks:
            lowest = ranks[0]
            for node in started.get(lowest) or started.setdefault(lowest, self._in_tie_order(self[lowest])):
                if node not in removed:
                    yield node
                    if ranks[0] != lowest:
                        break
            else:
                del self[heappop(ranks)], started[lowest]

    def children_first(self) -> Iterator[Node]:
        """Local best-first: the newest children, sorted, go in front of everything else."""
        stack: list[Node] = []
        while True:
            stack += reversed(list(self.lowest_first()))
            if not stack:
                return
            if (node := stack.pop()) not in self._removed:
                yield node

    def _in_tie_order(self, bucket: list[Node]) -> Iterator[Node]:
        """The bucket's nodes, including those that join it while it is being emptied."""
        if self._ties == "oldest":
            return iter(bucket)
        return _by_name(bucket, self._name) if self._ties == "name" else _newest_first(bucket)


def _newest_first(bucket: list[Node]) -> Iterator[Node]:
    while bucket:
        yield bucket.pop()


def _by_name(bucket: list[Node], name: Callable[[Node], str]) -> Iterator[Node]:
    named: list[tuple[str, Node]] = []
    while bucket or named:
        while bucket:
            node = bucket.pop()
            heappush(named, (name(node), node))
        yield heappop(named)[1]
