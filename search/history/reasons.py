"""Why a step went as it did, as data. Worked out again for the one step on screen, not stored."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import StrEnum

from search.algorithms import Discipline
from search.history.snapshot import Moment, NodeFacts
from search.problems.base import State
from search.setup import Setup
from search.trace import NO_NODE, Node, Why

TIES_NAMED = 3


class Fate(StrEnum):
    ADDED = "added"
    REPLACES = "replaces"  # a dearer copy on OPEN
    REOPENS = "reopens"  # a dearer copy on CLOSED
    DROPPED = "dropped"
    OVER_BOUND = "over-bound"
    NOT_KEPT = "not-kept"


@dataclass(frozen=True)
class Child:
    state: State
    g: int
    fate: Fate
    node: Node | None  # if it was generated
    rival: Node | None  # the earlier node with its state that decided its fate


@dataclass(frozen=True)
class Choice:
    """How the current node came to be at the head of OPEN."""

    runner_up: Node | None  # the next of the nodes that it was sorted with
    tied: list[Node]  # a few of those with the same f
    more_tied: bool
    decided_by: str | None  # oldest, newest, low-h, name, or being in the current branch
    backed_up: bool  # a local search left a branch for an older node


def choice(moment: Moment) -> Choice:
    before, setup = moment.previous, moment.setup
    winner, *others = (before[node] for node in before.open.page(0, TIES_NAMED + 2))
    if setup.algorithm.discipline in (Discipline.LOCAL, Discipline.LEVELS):
        others = [other for other in others if other.depth == winner.depth]
    tied = [other for other in others if other.f == winner.f]
    if setup.algorithm.discipline is Discipline.RECURSIVE:
        tied = [other for other in tied if other.depth == winner.depth] or tied
    return Choice(
        runner_up=others[0].node if others else None,
        tied=[other.node for other in tied[:TIES_NAMED]],
        more_tied=len(tied) > TIES_NAMED,
        decided_by=precedence(setup, winner, tied[0]) if tied else None,
        backed_up=setup.algorithm.local and winner.parent not in (before.current, NO_NODE),
    )


def precedence(setup: Setup, head: NodeFacts, other: NodeFacts) -> str:
    """What puts the head of OPEN before another node: the discipline, f, its branch, or a tie rule."""
    discipline = setup.algorithm.discipline
    if discipline in (Discipline.LOCAL, Discipline.LEVELS) and head.depth != other.depth:
        return discipline
    if head.f != other.f:
        return "f"
    if discipline is Discipline.RECURSIVE and head.depth != other.depth:
        return "branch"
    if setup.ties == "low-h" and head.h == other.h:
        return "newest"
    return "oldest" if setup.ties == "name" and head.state == other.state else setup.ties


def was_expanded(moment: Moment, node: Node) -> bool:
    step, unexpanded = moment[node].taken_at, moment.timeline.unexpanded
    return step is not None and bisect_left(unexpanded, step) == bisect_right(unexpanded, step)


def is_goal(moment: Moment, node: Node) -> bool:
    """Whether a node was taken as a goal. A search from both ends tests for none."""
    facts = moment[node]
    return (
        bool(facts.taken_at) and facts.state in moment.setup.problem.goals and not was_expanded(moment, node)
    )


def successors(moment: Moment, node: Node) -> list[tuple[State, int]]:
    problem, state = moment.setup.problem, moment[node].state
    moves = problem.reverse_moves if moment.goes_backward(node) else problem.moves
    return [(state + change, cost) for change, cost, _ in moves(state)]


def pruned_children(moment: Moment, node: Node) -> list[Child]:
    facts = moment[node]
    pruned = moment.timeline.pruned_moves(facts.taken_at) if facts.taken_at else {}
    options = successors(moment, node) if pruned else []
    return [_pruned(options[index][0], facts.g + options[index][1], why) for index, why in pruned.items()]


def offspring(moment: Moment, node: Node) -> list[Child]:
    """What became of each successor when `node` was expanded."""
    if not was_expanded(moment, node):
        return []
    facts, generated = moment[node], moment.children(node)
    stopped_early = generated and _stopped_at(moment, generated[-1])
    children, upcoming = [], generated.start
    pruned = moment.timeline.pruned_moves(facts.taken_at or 0)
    for index, (state, cost) in enumerate(successors(moment, node)):
        g = facts.g + cost
        if index in pruned:
            children.append(_pruned(state, g, pruned[index]))
        elif upcoming in generated and (moment[upcoming].state, moment[upcoming].g) == (state, g):
            children.append(_kept(moment, upcoming))
            upcoming += 1
        elif stopped_early and upcoming not in generated:
            break
        else:
            children.append(Child(state, g, Fate.DROPPED, None, _blocker(moment, node, state, upcoming)))
    return children


def skipped_copies(moment: Moment, node: Node) -> list[Node]:
    """Copies of a node's state that left OPEN when it was closed."""
    if moment.setup.repeats != "closed":
        return []
    copies = moment.rivals(moment[node].state, node, moment.count).tolist()
    return [copy for copy in copies if (removal := moment[copy].removal) and removal.by == node]


def _stopped_at(moment: Moment, child: Node) -> bool:
    """Whether generating this child ended the search in mid-expansion."""
    setup = moment.setup
    found = setup.goal_test == "generate" and moment[child].state in setup.problem.goals
    return found or child + 1 >= setup.node_limit


def _pruned(state: State, g: int, why: Why) -> Child:
    return Child(state, g, Fate.OVER_BOUND if why is Why.OVER_BOUND else Fate.NOT_KEPT, None, None)


def _kept(moment: Moment, child: Node) -> Child:
    facts = moment[child]
    earlier = moment.rivals(facts.state, child, child)
    if len(earlier):
        rival = moment[earlier.item(-1)]
        if rival.removal and (rival.removal.why, rival.removal.by) == (Why.REPLACED, child):
            return Child(
                facts.state, facts.g, Fate.REOPENS if rival.taken_at else Fate.REPLACES, child, rival.node
            )
    return Child(facts.state, facts.g, Fate.ADDED, child, None)


def _blocker(moment: Moment, node: Node, state: State, count: int) -> Node:
    """The node, among the first `count`, that got a child of `node` dropped."""
    timeline, rule = moment.timeline, moment.setup.repeats
    if rule == "parent":
        return moment[node].parent
    copies = moment.rivals(state, node, count)
    if rule == "path":
        return int(timeline.shape.ancestors_among(copies, node)[0])
    if rule == "closed":
        return next(int(copy) for copy in copies.tolist() if moment[copy].taken_at)
    return int(copies[-1])
