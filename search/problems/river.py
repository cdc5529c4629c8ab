"""Missionaries and cannibals: everyone must cross, and missionaries may never be outnumbered."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from search.errors import BadInput, blaming, excerpt
from search.given import Given, plain, read_choice, read_whole
from search.options import read_option
from search.problems.base import Move, Problem, State, Verdict

MOST_PAIRS = MOST_SEATS = 1000
HEURISTICS = ("m+c-2*b", "zero")


class Bank(NamedTuple):
    """Who is on a bank, and 1 if the boat is. The first bank is the state."""

    m: int
    c: int
    b: int


class River(Problem):
    def __init__(self, pairs: int, seats: int, heuristic: str = HEURISTICS[0]) -> None:
        self.pairs, self.seats, self.heuristic = pairs, seats, heuristic
        self.start, self.goals = self._pack(pairs, pairs, 1), frozenset([self._pack(0, 0, 0)])
        self.moves, self.estimate = self._moves, self._estimate
        self.options = (("pairs", str(pairs)), ("boat", str(seats)), ("heuristic", heuristic))

    @classmethod
    def read(cls, given: Given) -> Self:
        with blaming("pairs"):
            pairs = read_whole(read_option(given, "pairs"), 1, MOST_PAIRS)
        with blaming("boat"):
            seats = read_whole(read_option(given, "boat"), 1, MOST_SEATS)
        with blaming("heuristic"):
            return cls(pairs, seats, _read_heuristic(given.one("heuristic") or HEURISTICS[0]))

    def banks(self, state: State) -> tuple[Bank, Bank]:
        """The first bank and the far one."""
        people, b = divmod(state, 2)
        m, c = divmod(people, self.pairs + 1)
        return Bank(m, c, b), Bank(self.pairs - m, self.pairs - c, 1 - b)

    def load(self, state: State, child: State) -> tuple[int, int]:
        """The missionaries and cannibals in the boat between two states."""
        before, after = self.banks(state)[0], self.banks(child)[0]
        return abs(before.m - after.m), abs(before.c - after.c)

    @property
    def crossable(self) -> bool:
        """The classical result. Searches do not use it: running out of states is worth watching."""
        return self.seats >= 4 or self.pairs <= {1: 0, 2: 3, 3: 5}[self.seats]

    def text(self, state: State) -> str:
        return "{},{},{}".format(*self.banks(state)[0])

    def read_state(self, text: str) -> State:
        parts = re.split(r"[\s,、]+", plain(text).strip("()[]<> "))
        if len(parts) != len(Bank._fields):
            raise BadInput(
                "“%(value)s” is not a state. Write m,c,b, such as %(start)s.",
                value=excerpt(text),
                start=self.text(self.start),
            )
        m, c = (read_whole(part, 0, self.pairs) for part in parts[:2])
        return self._pack(m, c, read_whole(parts[2], 0, 1))

    def verdict(self) -> Verdict:
        # A crossing lowers h by its load less 2, and a return by at most 1: only a load of four breaks
        # consistency. Where one fits, so does a last crossing of four, from h = 2 at a cost of 1.
        sound = self.heuristic == "zero" or min(self.seats, 2 * self.pairs) < 4
        return Verdict(admissible=sound, consistent=sound)

    def _pack(self, m: int, c: int, b: int) -> State:
        return (m * (self.pairs + 1) + c) * 2 + b

    def _estimate(self, state: State) -> int:
        m, c, b = self.banks(state)[0]
        return 0 if self.heuristic == "zero" else m + c - 2 * b

    def _moves(self, state: State) -> list[Move]:
        first, far = self.banks(state)
        sign, leaving = (-1, first) if first.b else (1, far)
        return [(sign * self._pack(m, c, 1), 1, None) for m, c in self._loads(leaving)]

    def _loads(self, bank: Bank) -> Iterator[tuple[int, int]]:
        """The loads that leave both banks safe, in ascending order. The boat is then safe too."""
        for m in range(min(bank.m, self.seats) + 1):
            fitting = range(0 if m else 1, min(bank.c, self.seats - m) + 1)
            staying = bank.m - m
            if staying in (0, self.pairs):
                yield from ((m, c) for c in fitting)
            elif bank.c - staying in fitting:  # with missionaries on both banks, each needs equal numbers
                yield m, bank.c - staying


def _read_heuristic(text: str) -> str:
    # A `+` typed in a link arrives as a space.
    if re.fullmatch(r"m[+ ]+c *[-−–] *2 *[*×·]? *b", plain(text).lower()):
        return HEURISTICS[0]
    return read_choice(text, HEURISTICS)
