"""The rules for a child whose state has been met before."""

from search.frontier import Frontier
from search.problems.base import State
from search.trace import NO_NODE, Node, Why


class Repeats:
    """`allow`, and the frame for the other rules.

    `known` maps each state that may get a child dropped to the node that holds it. The loop asks
    `drops` only about those states, and tells `superseding` when it keeps such a child after all.
    """

    remembers_children = False  # every new node enters `known`
    watches_closing = False  # `closing` must be called
    one_per_state = False  # no two nodes on OPEN share a state

    def __init__(self, frontier: Frontier) -> None:
        self.frontier, self.trace = frontier, frontier.trace
        self.known: dict[State, Node] = {}

    def closing(self, node: Node) -> None:
        """`node` has just been moved to CLOSED."""

    def drops(self, duplicate: Node, g: int) -> bool:
        """Whether a child of cost `g` is dropped because `duplicate` has its state."""
        return True

    def superseding(self, duplicate: Node, child: Node) -> None:
        """`child` is kept although `duplicate` has its state."""


class Parent(Repeats):
    watches_closing = True

    def closing(self, node: Node) -> None:
        self.known.clear()
        if (parent := self.trace.parent[node]) != NO_NODE:
            self.known[self.trace.state[parent]] = parent


class Path(Repeats):
    """`known` is the current node's path. Moving it costs only the distance to the last one."""

    watches_closing = True

    def closing(self, node: Node) -> None:
        known, states, parents = self.known, self.trace.state, self.trace.parent
        below_fork = []
        while node != NO_NODE and known.get(states[node]) != node:
            below_fork.append(node)
            node = parents[node]
        for _ in range(len(known) - self.trace.depth[below_fork[-1]]):
            known.popitem()
        for node in reversed(below_fork):
            known[states[node]] = node


class Discard(Repeats):
    remembers_children = one_per_state = True


class Reopen(Repeats):
    remembers_children = one_per_state = True

    def drops(self, duplicate: Node, g: int) -> bool:
        return self.trace.g[duplicate] <= g

    def superseding(self, duplicate: Node, child: Node) -> None:
        self.frontier.remove(duplicate, Why.REPLACED, child)


class Closed(Repeats):
    """Copies of a state may wait on OPEN until one of them is closed."""

    remembers_children = watches_closing = True

    def __init__(self, frontier: Frontier) -> None:
        super().__init__(frontier)
        self._is_closed = bytearray()
        self._older_copy: dict[Node, Node] = {}

    def closing(self, node: Node) -> None:
        state = self.trace.state[node]
        if node >= len(self._is_closed):
            self._is_closed += bytes(node + 1)
        self._is_closed[node] = True
        copy, self.known[state] = self.known[state], node
        while copy != NO_NODE:
            if copy != node:
                self.frontier.remove(copy, Why.SKIPPED, node)
            copy = self._older_copy.pop(copy, NO_NODE)

    def drops(self, duplicate: Node, g: int) -> bool:
        return duplicate < len(self._is_closed) and self._is_closed[duplicate] == 1

    def superseding(self, duplicate: Node, child: Node) -> None:
        self._older_copy[child] = duplicate


class Update(Closed):
    one_per_state = True

    def drops(self, duplicate: Node, g: int) -> bool:
        return (self.trace.g[duplicate] <= g and duplicate not in self.frontier.removed) or super().drops(
            duplicate, g
        )

    def superseding(self, duplicate: Node, child: Node) -> None:
        self.frontier.remove(duplicate, Why.REPLACED, child)


REPEATS: dict[str, type[Repeats]] = {
    "allow": Repeats,
    "parent": Parent,
    "path": Path,
    "discard": Discard,
    "closed": Closed,
    "update": Update,
    "reopen": Reopen,
}
