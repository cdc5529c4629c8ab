"""Questions on the order of OPEN: which node is next, and how the list is ordered after a step."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from search.algorithms import Discipline
from search.errors import BadInput
from search.exercises.marking import Marking, Mistake, Question, picked, wrong_marking
from search.history.snapshot import NodeFacts, Snapshot, Standing
from search.trace import Node

_MAX_TO_PICK_FROM, _MAX_TO_SORT = 12, 7


def rank(snapshot: Snapshot, node: Node) -> tuple[int, int]:
    """A node's sort key on OPEN, without the tie rule."""
    facts, discipline = snapshot[node], snapshot.setup.algorithm.discipline
    return {Discipline.LOCAL: -facts.depth, Discipline.LEVELS: facts.depth}.get(discipline, 0), facts.f


def sample_of_open(snapshot: Snapshot, most: int) -> list[Node]:
    """Up to `most` nodes of OPEN, oldest first: its head, the newest, and a sample of the rest."""
    waiting = snapshot.open
    if len(waiting) <= most:
        return sorted(waiting.page(0, most))
    newest = [node for node in snapshot.new[: most // 2] if snapshot[node].standing is Standing.OPEN]
    sample = [waiting.page(len(waiting) * part // most, 1)[0] for part in range(most)]
    return sorted(list(dict.fromkeys([*waiting.page(0, 3), *newest, *sample]))[:most])


class _OpenQuestion(Question):
    def __init__(self, step: int, snapshot: Snapshot, most: int, ties_stated: bool) -> None:
        self.step, self.snapshot, self._ties_stated = step, snapshot, ties_stated
        self.nodes = sample_of_open(snapshot, most)
        self.in_order = sorted(self.nodes, key=lambda node: snapshot.open.position(node) or 0)

    def _mark_order(self, given: list[Node]) -> Marking:
        """`given` is the student's first node, or all of them in their order."""
        snapshot, setup = self.snapshot, self.snapshot.setup

        def follows(key: Callable[[NodeFacts], object]) -> bool:
            keys = [key(snapshot[node]) for node in self.nodes]
            return [key(snapshot[node]) for node in given] == sorted(keys)[: len(given)]  # type: ignore[type-var]

        if given == self.in_order[: len(given)]:
            return Marking()
        if follows(lambda facts: rank(snapshot, facts.node)):
            return Marking((Mistake.TIE_RULE,)) if self._ties_stated else Marking(tie=True)
        is_global, places = not setup.algorithm.local, [node in snapshot.new for node in given]
        new = [snapshot[node].f for node in given if node in snapshot.new]
        # The children in front, or behind, and sorted among themselves only.
        children_apart = sum(one != other for one, other in pairwise(places)) == 1 and new == sorted(new)
        return wrong_marking(
            {
                Mistake.LOWEST_H: setup.f != "h" and "h" in setup.f and follows(lambda facts: facts.h),
                Mistake.LOWEST_G: setup.f != "g" and "h" in setup.f and follows(lambda facts: facts.g),
                Mistake.ONLY_CHILDREN: is_global
                and bool(new)
                and (children_apart or follows(lambda facts: (facts.node not in snapshot.new, facts.f))),
                Mistake.ALL_OF_OPEN: not is_global and follows(lambda facts: facts.f),
            }
        )


class NextNode(_OpenQuestion):
    kind = "next"

    def __init__(self, before: Snapshot, ties_stated: bool) -> None:
        super().__init__(before.step + 1, before, _MAX_TO_PICK_FROM, ties_stated)

    def mark(self, answer: Sequence[str]) -> Marking:
        return self._mark_order([self.nodes[picked(answer, self.nodes)]])


class OpenOrder(_OpenQuestion):
    kind = "order"

    def __init__(self, after: Snapshot, ties_stated: bool) -> None:
        super().__init__(after.step, after, _MAX_TO_SORT, ties_stated)

    def mark(self, answer: Sequence[str]) -> Marking:
        """The answer is each node's position, from 1."""
        if sorted(answer) != [str(place + 1) for place in range(len(self.nodes))]:
            raise BadInput("Give each node a different position.")
        return self._mark_order([node for _, node in sorted(zip(answer, self.nodes, strict=True))])
