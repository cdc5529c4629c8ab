"""The algorithms by name: each is a choice of f, a discipline for OPEN and some defaults."""

from dataclasses import dataclass

from search.errors import phrase


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    summary: str
    f: str = "g+h"
    local: bool = False  # only the children are sorted, and go to the front of OPEN
    takes: tuple[str, ...] = ()  # options that only some algorithms have

    def default_repeats(self, f: str, limited: bool) -> str:
        if self.local:
            # Under a limit, a state closed by a long path must stay reachable by a short one.
            return "path" if limited else "closed"
        return "discard" if f in ("d", "h") else "reopen"


_TABLE = (
    Algorithm("astar", phrase("A*"), phrase("Sorts all of OPEN by f = g + h.")),
    Algorithm(
        "global", phrase("Global best-first"), phrase("Sorts all of OPEN by the f you choose."), takes=("f",)
    ),
    Algorithm(
        "local",
        phrase("Local best-first"),
        phrase("Sorts only the new children, and puts them at the front of OPEN."),
        local=True,
        takes=("f",),
    ),
    Algorithm("ucs", phrase("Uniform-cost"), phrase("Global with f = g: the cheapest path first."), f="g"),
    Algorithm("bfs", phrase("Breadth-first"), phrase("Global with f = d: level by level."), f="d"),
    Algorithm(
        "greedy", phrase("Greedy best-first"), phrase("Global with f = h: ignores the cost so far."), f="h"
    ),
    Algorithm(
        "weighted",
        phrase("Weighted A*"),
        phrase("Global with f = g + weight × h: trades cost for speed."),
        takes=("weight",),
    ),
    Algorithm(
        "dfs", phrase("Depth-first"), phrase("Local with f = d: the deepest node first."), f="d", local=True
    ),
    Algorithm(
        "cost-dfs",
        phrase("Cost-tree depth-first"),
        phrase("Local with f = g: down the cheapest edge first."),
        f="g",
        local=True,
    ),
    Algorithm(
        "hill",
        phrase("Hill climbing"),
        phrase("Local with f = h: the most promising child first, backing up at dead ends."),
        f="h",
        local=True,
    ),
)

ALGORITHMS = {algorithm.name: algorithm for algorithm in _TABLE}
