"""Why a step went as it did, as data. Worked out again for the one step on screen, not stored."""

from dataclasses import dataclass
from enum import StrEnum

from search.history.moment import Moment
from search.problems.base import State
from search.trace import NO_NODE, Node, Why

TIES_NAMED = 3


class Fate(StrEnum):
    ADDED = "added"
    REPLACES = "replaces"  # a dearer copy on OPEN
    REOPENS = "reopens"  # a dearer copy on CLOSED
    DROPPED = "dropped"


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
    decided_by: str | None  # oldest, newest, low-h or name
    backed_up: bool  # a local search left a branch for an older node


def choice(moment: Moment) -> Choice:
    before, setup = moment.previous, moment.setup
    winner, *others = (before[node] for node in before.open.page(0, TIES_NAMED + 2))
    if setup.algorithm.local:
        others = [other for other in others if other.depth == winner.depth]
    tied = [other for other in others if other.f == winner.f]
    decided_by = setup.ties if tied else None
    if decided_by == "low-h" and tied[0].h == winner.h:
        decided_by = "newest"
    elif decided_by == "name" and tied[0].state == winner.state:
        decided_by = "oldest"
    return Choice(
        runner_up=others[0].node if others else None,
        tied=[other.node for other in tied[:TIES_NAMED]],
        more_tied=len(tied) > TIES_NAMED,
        decided_by=decided_by,
        backed_up=setup.algorithm.local and winner.parent not in (before.current, NO_NODE),
    )


def was_expanded(moment: Moment, node: Node) -> bool:
    facts, setup = moment[node], moment.setup
    return (
        bool(facts.taken_at) and facts.state not in setup.problem.goals and facts.depth != setup.depth_limit
    )


def offspring(moment: Moment, node: Node) -> list[Child]:
    """What became of each successor when `node` was expanded."""
    if not was_expanded(moment, node):
        return []
    facts, generated = moment[node], moment.children(node)
    stopped_early = generated and _stopped_at(moment, generated[-1])
    children, upcoming = [], generated.start
    for state, cost in moment.setup.problem.successors(facts.state):
        g = facts.g + cost
        if upcoming in generated and (moment[upcoming].state, moment[upcoming].g) == (state, g):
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
    copies = moment.timeline.copies(moment[node].state, moment.count).tolist()
    return [copy for copy in copies if (removal := moment[copy].removal) and removal.by == node]


def _stopped_at(moment: Moment, child: Node) -> bool:
    """Whether generating this child ended the search in mid-expansion."""
    setup = moment.setup
    found = setup.goal_test == "generate" and moment[child].state in setup.problem.goals
    return found or child + 1 >= setup.node_limit


def _kept(moment: Moment, child: Node) -> Child:
    facts = moment[child]
    earlier = moment.timeline.copies(facts.state, child)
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
    copies = timeline.copies(state, count)
    if rule == "path":
        return int(timeline.shape.ancestors_among(copies, node)[0])
    if rule == "closed":
        return next(int(copy) for copy in copies.tolist() if moment[copy].taken_at)
    return int(copies[-1])
