"""Algorithm A in the lecture's eight steps, written to be read. engine.py is the fast version.

Conventions, with the options that make the engine take nodes in the same order:
- Among nodes of equal f, the one generated first goes first (ties=oldest).
- A node is tested for being a goal when it is taken from OPEN (goal-test=select).
- A child whose state is already on its own path is dropped (repeats=path).
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

State = Any  # anything that == can compare, such as a string


@dataclass
class Node:
    state: State
    parent: "Node | None"
    g: float  # the cost from the start to this node
    f: float  # g + h, where h estimates the cost from this node to a goal

    def path(self) -> list[State]:
        """The states from the start to this node."""
        node, states = self, [self.state]
        while node.parent is not None:
            node = node.parent
            states.insert(0, node.state)
        return states


def best_first(
    start: State,
    is_goal: Callable[[State], bool],
    successors: Callable[[State], Iterable[tuple[State, float]]],  # gives (next state, cost) pairs
    h: Callable[[State], float],
    local: bool = False,
) -> Node | None:
    """Return the goal node that the search reaches, or None if it fails."""
    OPEN = [Node(start, parent=None, g=0, f=h(start))]  # 1. Put the start node on OPEN, with its f.
    CLOSED: list[Node] = []  # 2. CLOSED is empty.
    while True:
        if not OPEN:  # 3. If OPEN is empty, fail.
            return None
        node = OPEN.pop(0)  # 4. Move the first node of OPEN to CLOSED.
        CLOSED.append(node)
        if is_goal(node.state):  # 5. If it is a goal, succeed.
            return node
        moves = [(state, cost) for state, cost in successors(node.state) if state not in node.path()]
        if not moves:  # 6. If it cannot be expanded, go back to 3.
            continue
        children = []
        for state, cost in moves:  # 7. Expand it: give each child its parent and its f.
            g = node.g + cost
            f = g + h(state)
            children.append(Node(state, node, g, f))
        if local:  # Local search ends 7 here: sort only the children, and put them at the front of OPEN.
            OPEN = sorted(children, key=lambda each: each.f) + OPEN
        else:  # 8. Global: add the children to OPEN, sort all of OPEN by f, and go back to 3.
            OPEN = sorted(OPEN + children, key=lambda each: each.f)
