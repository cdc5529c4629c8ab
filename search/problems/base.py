"""What the engine needs to know about a problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from search.given import Given, Pairs

# Every problem packs its states into non-negative integers: they hash fast and store flat.
State = int

# What a move adds to the state, to g, and to h if the move alone tells that (else None). Written as
# differences, one move serves many states, so problems can hand out the same tuples again and again.
Move = tuple[int, int, int | None]


@dataclass(frozen=True)
class Verdict:
    """What is proved about a heuristic on one problem."""

    admissible: bool
    consistent: bool


class Problem(ABC):
    """A start, goals, moves and a heuristic.

    Costs and h are whole multiples of 1/`unit`, so rounding never decides a tie.
    """

    options: Pairs  # its own options, each once, spelled out so that they give this same problem
    start: State
    goals: frozenset[State]
    heuristic: str
    moves: Callable[[State], Sequence[Move]]  # in the order of generation
    estimate: Callable[[State], int]
    unit: int = 1
    equal_costs: bool = True  # every move costs 1
    unsolvable: bool = False  # known without searching
    footprint: int = 0  # roughly the bytes that it holds, for caches

    @property
    def identity(self) -> Pairs:
        """The options that make it this problem, whatever the heuristic and the order of moves."""
        return tuple(pair for pair in self.options if pair[0] not in ("heuristic", "moves", "successors"))

    def reverse_moves(self, state: State) -> Sequence[Move]:
        """The moves that lead into a state, turned round. Override it unless every move has an equal undo."""
        return self.moves(state)

    def successors(self, state: State) -> list[tuple[State, int]]:
        """Each child of a state, with the cost of getting there."""
        return [(state + change, cost) for change, cost, _ in self.moves(state)]

    @classmethod
    @abstractmethod
    def read(cls, given: Given) -> Self:
        """The problem that these options describe; raises BadInput."""

    @abstractmethod
    def text(self, state: State) -> str:
        """A state as links and JSON write it."""

    @abstractmethod
    def read_state(self, text: str) -> State:
        """The state that a person typed; raises BadInput."""

    @abstractmethod
    def verdict(self) -> Verdict:
        """Whether `estimate` is admissible and consistent here."""
