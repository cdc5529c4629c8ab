"""The built-in comparisons that the Compare page offers, by name."""

from dataclasses import dataclass

from search.errors import phrase
from webapp.views.problems import drawing_class


@dataclass(frozen=True)
class ReadyPair:
    title: str
    options: dict[str, str]


_TILES = drawing_class("tiles").named_examples()
_GRAPHS = drawing_class("graph").named_examples()

READY_PAIRS = {
    "global-and-local": ReadyPair(
        phrase("Global and local"),
        {**_TILES["nilsson"].options, "algorithm": "global", "vs-algorithm": "local"},
    ),
    "misplaced-and-manhattan": ReadyPair(
        phrase("Misplaced and Manhattan"),
        {"start": "281043765", "goal": "123804765", "heuristic": "misplaced", "vs-heuristic": "manhattan"},
    ),
    "blank-counted-and-not": ReadyPair(
        phrase("Blank counted and not"), {**_TILES["lecture"].options, "vs-heuristic": "misplaced"}
    ),
    "astar-and-greedy": ReadyPair(phrase("A* and greedy"), {"problem": "graph", "vs-algorithm": "greedy"}),
    "reopening-and-not": ReadyPair(
        phrase("Reopening and not"), {**_GRAPHS["inconsistent"].options, "vs-repeats": "update"}
    ),
}
DEFAULT_PAIR = READY_PAIRS["global-and-local"]
