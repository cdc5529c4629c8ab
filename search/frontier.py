"""OPEN: nodes wait in buckets of equal f, and the algorithm's `Discipline` picks the next one."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from search.algorithms import Discipline
from search.evaluation import Evaluation
from search.problems.base import State
from search.setup import Setup
from search.trace import NO_NODE, Node, Trace, Why

_MORE_THAN_ANY_H = 1 << 128


class Frontier(dict[int, list[Node]]):
    """Maps a rank to the nodes waiting there; `OPEN[rank].append(node)` keeps all of OPEN sorted.

    The rank is f, with h as its last digits under the `low-h` tie rule. A node removed from the
    middle stays in its bucket and is skipped when it reaches the head.
    """

    def __init__(self, setup: Setup, trace: Trace) -> None:
        self.setup, self.trace = setup, trace
        self.ranking = setup.evaluation
        if setup.ties == "low-h":
            g, h, depth, scale = (weight * _MORE_THAN_ANY_H for weight in setup.evaluation)
            self.ranking = Evaluation(g, h + 1, depth, scale)
        self.removed: set[Node] = set()
        self.cut_off = False  # something was pruned or reached the depth limit
        self._ranks: list[int] = []  # a heap
        self._started: dict[int, Iterator[Node]] = {}

    def __missing__(self, rank: int) -> list[Node]:
        heappush(self._ranks, rank)
        bucket = self[rank] = []
        return bucket

    def add(self, node: Node) -> None:
        trace = self.trace
        self[self.ranking.f(trace.g[node], trace.h[node], trace.depth[node])].append(node)

    def remove(self, node: Node, why: Why, by: Node = NO_NODE) -> None:
        if node not in self.removed:
            self.removed.add(node)
            self.trace.remove(node, why, by)

    def tie_key(self, state: State, h: int, age: int) -> tuple[object, ...]:
        """The tie rule as a sort key, for comparing nodes that are not in the same bucket."""
        ties = self.setup.ties
        if ties == "name":
            return self.setup.problem.text(state), age
        return (h, -age) if ties == "low-h" else (age if ties == "oldest" else -age,)

    def heads(self) -> Iterator[Node]:
        """Yield the nodes in the order in which the algorithm takes them."""
        disciplines = {Discipline.LOCAL: self.children_first, Discipline.LEVELS: self.level_by_level}
        return disciplines.get(self.setup.algorithm.discipline, self.lowest_first)()

    def lowest_first(self) -> Iterator[Node]:
        """Global best-first: always the node of lowest f on all of OPEN."""
        ranks, started, removed = self._ranks, self._started, self.removed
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
            if (node := stack.pop()) not in self.removed:
                yield node

    def level_by_level(self) -> Iterator[Node]:
        """Beam search: once a level is finished, its best `width` children form the next level."""
        while level := list(self.lowest_first()):
            for node in level[self.setup.width :]:
                self.remove(node, Why.NOT_KEPT)
                self.cut_off = True
            yield from (node for node in level if node not in self.removed)

    def _in_tie_order(self, bucket: list[Node]) -> Iterator[Node]:
        """The bucket's nodes, including those that join it while it is being emptied."""
        if self.setup.ties == "name":
            return _by_name(bucket, lambda node: self.setup.problem.text(self.trace.state[node]))
        return iter(bucket) if self.setup.ties == "oldest" else _newest_first(bucket)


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
