"""The course. Every number in a lesson's text is one of FACTS, which a test holds against the engine."""

from collections.abc import Mapping
from dataclasses import dataclass

from search.errors import phrase
from webapp.pages.compare.ready_pairs import READY_PAIRS
from webapp.views.language import gettext
from webapp.views.problems.graph.examples import EXAMPLES as GRAPHS
from webapp.views.problems.tiles.examples import LECTURE

ROMANIA, COST_TREE, TWO_GOALS, INCONSISTENT, OVERESTIMATING = (example.options for example in GRAPHS[:5])

FACTS = {
    "romania_cheapest": 418,
    "romania_discarding": 450,
    "romania_bound": 500,
    "romania_nodes": 11,
    "romania_pruned_nodes": 8,
    "start_w": 4,
    "start_moves": 3,
    "s3_depth": 1,
    "s3_w": 5,
    "s3_f": 6,
    "tie_f": 4,
    "lecture_nodes": 10,
    "nodes_without_blank": 7,
    "nodes_with_repeats": 13,
    "global_cost": 5,
    "local_cost": 9,
    "ucs_cost": 5,
    "bfs_cost": 8,
    "cost_dfs_cost": 10,
    "dfs_cost": 9,
    "to_far_goal": 9,
    "to_near_goal": 7,
    "a_to_far_goal": 7,
    "a_true": 6,
    "a_h": 4,
    "high_h": 6,
    "high_true": 3,
    "misled_cost": 7,
    "missed_cost": 5,
    "misplaced_expands": 31,
    "manhattan_expands": 15,
    "steep_fall": 6,
    "steep_cost": 1,
    "reopening_cost": 7,
    "unreopened_cost": 9,
    "states": 181_440,
    "blank_overestimates": 60,
    "blank_excess": 1,
    "blank_edges": 10_080,
}


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    paragraphs: tuple[str, ...]
    shows: str  # search, compare or heuristics: the page whose link `options` is
    options: Mapping[str, str]
    question: str
    answers: tuple[tuple[str, str], ...]  # each with what to say to a student who gives it
    right: int


def worded(text: str) -> str:
    return gettext(text) % {name: f"{value:,}" for name, value in FACTS.items()}


_COURSE = (
    Lesson(
        "uses",
        phrase("What a heuristic is for"),
        (
            phrase(
                "A blind search treats every direction alike. A heuristic is a cheap guess that tells them "
                "apart: on this map, each town's straight-line distance to Bucharest."
            ),
            phrase(
                "A search can use such a guess in three ways. It can choose which waiting node to expand "
                "next. It can keep only the most promising children of a node. And it can prune nodes that "
                "cannot lead to success."
            ),
            phrase(
                "The search shown here does all three: it takes the lowest f, keeps the two best children, "
                "and prunes any f above %(romania_bound)s. Step through it. It finds the route of cost "
                "%(romania_cheapest)s with %(romania_pruned_nodes)s nodes, where choosing alone needs "
                "%(romania_nodes)s."
            ),
        ),
        "search",
        {**ROMANIA, "keep": "2", "bound": str(FACTS["romania_bound"])},
        phrase("Which use of a heuristic never throws a node away?"),
        (
            (
                phrase("Keeping only the best children"),
                phrase("The other children are gone for good, and the solution may be below one of them."),
            ),
            (
                phrase("Choosing the next node"),
                phrase(
                    "It only changes the order. The other nodes stay on OPEN and can have their turn later."
                ),
            ),
            (
                phrase("Pruning by a bound"),
                phrase("Pruned nodes never return. With too low a bound, the search finds nothing."),
            ),
        ),
        1,
    ),
    Lesson(
        "evaluation",
        phrase("The evaluation function"),
        (
            phrase(
                "Nodes that wait to be expanded are kept on a list called OPEN. To put them in order, each "
                "gets a number, f = g + h. Here g is the cost already paid from the start, and h estimates "
                "the cheapest cost from the node to a goal. So f estimates the whole path."
            ),
            phrase(
                "In a sliding puzzle every move costs the same, so g is just the depth, d. A simple h is "
                "w, the number of cells that differ from the goal. They are the marked cells in the tree, "
                "and this w counts the blank too."
            ),
            phrase(
                "The start has %(start_w)s cells out of place and no depth, so its f is %(start_w)s. "
                "Expand it, and check each child's sum against its board."
            ),
        ),
        "search",
        LECTURE.options,
        phrase("S3 is at depth %(s3_depth)s and has %(s3_w)s cells out of place. What is its f?"),
        (
            ("%(s3_depth)s", phrase("That is only g. Add the estimate of what is still to go.")),
            ("%(s3_w)s", phrase("That is only h. Add the cost already paid.")),
            ("%(s3_f)s", phrase("f adds the cost already paid to the estimate of the rest.")),
        ),
        2,
    ),
    Lesson(
        "global",
        phrase("Global best-first search"),
        (
            phrase(
                "Algorithm A begins with the start on OPEN and with a second list, CLOSED, empty. Then it "
                "goes round a loop. If OPEN is empty, it fails. Otherwise it moves OPEN's first node to "
                "CLOSED, and succeeds if that is a goal."
            ),
            phrase(
                "If not, and the node can be expanded, each child gets its f and a link to its parent, and "
                "joins OPEN. Last, the whole of OPEN is sorted by f. The search page lists these as eight "
                "numbered steps, and lights up the ones that each press runs."
            ),
            phrase(
                "Because all of OPEN competes, the search can leave one branch for another at any time. "
                "Watch it do so. Among nodes of equal f a tie rule decides: here, the one that has waited "
                "longest."
            ),
        ),
        "search",
        LECTURE.options,
        phrase("Why is S2 expanded before S4?"),
        (
            (
                phrase("They tie on f, and S2 has waited longer"),
                phrase("Both have f = %(tie_f)s. If ties went to the newest, S4 would go first."),
            ),
            (phrase("S2 has the lower f"), phrase("Look again: both have f = %(tie_f)s.")),
            (
                phrase("S2 is closer to the goal"),
                phrase("It is farther, in fact. The search knows only f, and there they tie."),
            ),
        ),
        0,
    ),
    Lesson(
        "local",
        phrase("Local best-first search"),
        (
            phrase(
                "Local best-first changes only the end of the loop. It sorts the new children among "
                "themselves, and puts them at the front of OPEN. Older nodes get a turn only when a branch "
                "runs out."
            ),
            phrase(
                "That saves sorting, but it commits the search to its first choice. On this board the two "
                "agree at first. Then every child is worse than a node left behind: the global search goes "
                "back to that node, and the local one presses on."
            ),
            phrase(
                "The global search ends with a path of %(global_cost)s moves, and the local one with "
                "%(local_cost)s."
            ),
        ),
        "compare",
        READY_PAIRS["global-and-local"].options,
        phrase(
            "A local search has just added children with a higher f than an older node on OPEN. What does "
            "it take next?"
        ),
        (
            (phrase("The older node"), phrase("That is what a global search does.")),
            (
                phrase("The best of the children"),
                phrase("The children go in front, whatever the f of the nodes behind them."),
            ),
            (phrase("Nothing: it fails"), phrase("It fails only when OPEN is empty.")),
        ),
        1,
    ),
    Lesson(
        "special-cases",
        phrase("Four searches in disguise"),
        (
            phrase(
                "Leave h out, and the two algorithms become the blind searches. Global with f = g is "
                "uniform-cost search, and with f = d it is breadth-first. Local with f = g is depth-first "
                "on a cost tree, and with f = d it is plain depth-first."
            ),
            phrase(
                "On a puzzle g and d are the same, so it takes edges with costs to tell these apart. On "
                "this tree each of the four ends at a different goal."
            ),
            phrase(
                "Uniform-cost finds the cheapest, at %(ucs_cost)s. Breadth-first finds the one with the "
                "fewest edges, at %(bfs_cost)s. The two depth-first searches pay %(cost_dfs_cost)s and "
                "%(dfs_cost)s: open the full page to try them."
            ),
        ),
        "compare",
        {**COST_TREE, "vs-algorithm": "bfs"},
        phrase("On which problems is breadth-first search sure to find a cheapest path?"),
        (
            (
                phrase("On every problem"),
                phrase("Here it pays %(bfs_cost)s, although %(ucs_cost)s is possible."),
            ),
            (phrase("On trees"), phrase("This is a tree, and it misses the cheapest path.")),
            (
                phrase("Where all moves cost the same"),
                phrase("Then the fewest moves and the lowest cost are the same thing."),
            ),
        ),
        2,
    ),
    Lesson(
        "true-values",
        phrase("True values"),
        (
            phrase(
                "g and h stand in for values that the search does not know. g* is the cost of the cheapest "
                "path from the start to a node, and h* that of the cheapest path from the node to a goal. "
                "Their sum, f*, is the cost of the best solution through that node."
            ),
            phrase(
                "g is the cost of the path found so far, so it is never below g*. h is a guess, and may be "
                "on either side of h*. The search page shows all three true values under the board."
            ),
            phrase(
                "With several goals, h* is the cost to the nearest. From S, G1 costs %(to_far_goal)s and "
                "G2 costs %(to_near_goal)s, so h*(S) is %(to_near_goal)s, even though G1 is generated first."
            ),
        ),
        "search",
        TWO_GOALS,
        phrase("What is h*(A) on this graph?"),
        (
            ("%(a_h)s", phrase("That is the estimate h(A), not the true cost.")),
            ("%(a_true)s", phrase("The way through C to G2 is cheaper than the direct edge to G1.")),
            ("%(a_to_far_goal)s", phrase("That is the cost to G1. Another goal is nearer.")),
        ),
        1,
    ),
    Lesson(
        "a-star",
        phrase("A* and admissibility"),
        (
            phrase(
                "A heuristic is admissible if it never overestimates: h ≤ h* on every state. Global "
                "best-first search with positive costs and an admissible h is called A*, and it always "
                "returns a cheapest path."
            ),
            phrase(
                "The reason: until the search ends, some node of a cheapest path waits on OPEN, with an f "
                "no higher than that path's cost. A dearer goal has a higher f, so it cannot be taken first."
            ),
            phrase(
                "One overestimate can break this. On the left, h(A) is %(high_h)s but h*(A) is "
                "%(high_true)s, so A never gets its turn and the search returns %(misled_cost)s. On the "
                "right h is halved, and the search finds %(missed_cost)s."
            ),
        ),
        "compare",
        {**OVERESTIMATING, "vs-heuristic": "h / 2"},
        phrase("An h overestimates on just one state. What follows?"),
        (
            (
                phrase("The path may or may not be the cheapest"),
                phrase("The guarantee is gone, but the search can still be lucky."),
            ),
            (
                phrase("The path is never the cheapest"),
                phrase("That state may be far from any good path, and then it does no harm."),
            ),
            (
                phrase("The path is still the cheapest"),
                phrase("The graph on the left has just one such state."),
            ),
        ),
        0,
    ),
    Lesson(
        "dominance",
        phrase("Better-informed heuristics"),
        (
            phrase(
                "Of two admissible heuristics, the higher is closer to the truth. If one is strictly "
                "higher on every state but the goals, it dominates the other: each node that A* expands "
                "with it, A* also expands with the other."
            ),
            phrase(
                "Manhattan distance is never lower than the count of misplaced tiles. On this board A* "
                "expands %(manhattan_expands)s nodes with it, and %(misplaced_expands)s with the count. "
                "Nodes that only one side expands are marked."
            ),
            phrase(
                "But the two are equal on some boards, and the theorem needs “strictly”. So it covers only "
                "the nodes whose f is below the cheapest cost. Among those whose f equals that cost, the "
                "tie rule decides."
            ),
        ),
        "compare",
        READY_PAIRS["misplaced-and-manhattan"].options,
        phrase("Can A* with Manhattan distance expand a node that A* with misplaced tiles does not?"),
        (
            (phrase("No, never"), phrase("That would need Manhattan to be strictly higher everywhere.")),
            (
                phrase("Yes, any node"),
                phrase("Not one whose f is below the cheapest cost: the weaker search must expand it too."),
            ),
            (
                phrase("Only one whose f equals the cheapest cost"),
                phrase("Those nodes tie with the goal, so either search may skip some of them."),
            ),
        ),
        2,
    ),
    Lesson(
        "monotone",
        phrase("The monotone restriction"),
        (
            phrase(
                "A heuristic is consistent, or monotone, if it is zero at every goal and never falls along "
                "an edge by more than the edge costs: h(n) − h(m) ≤ c(n, m). Then A* has the cheapest path "
                "to every node that it expands, g = g*, and never needs to reopen one."
            ),
            phrase(
                "Here h is admissible, but it falls by %(steep_fall)s from A to B at cost %(steep_cost)s. "
                "So B is closed too early. The left side reopens it and finds %(reopening_cost)s. The "
                "right side never reopens, and pays %(unreopened_cost)s."
            ),
            phrase(
                "Some lecture notes also ask that h never rises along an edge. The theorem does not need "
                "that, and Manhattan distance rises on half of all edges. Searchlab judges by the usual form."
            ),
        ),
        "compare",
        READY_PAIRS["reopening-and-not"].options,
        phrase("Along one edge, h rises by more than the edge costs. Does that edge break the restriction?"),
        (
            (
                phrase("Yes"),
                phrase("Only a fall is limited. It would break it if the edge could also be taken backward."),
            ),
            (
                phrase("No"),
                phrase(
                    "Only a fall is limited. But if the edge can also be taken backward, check that "
                    "direction too."
                ),
            ),
        ),
        1,
    ),
    Lesson(
        "blank",
        phrase("Should the blank count?"),
        (
            phrase(
                "The lecture's w counts the blank as out of place. That gives the start an f of "
                "%(start_w)s, although the goal is only %(start_moves)s moves away. So this h is not "
                "admissible, and the search is not strictly A*."
            ),
            phrase(
                "The puzzle is small enough to check every board. w overestimates on "
                "%(blank_overestimates)s of %(states)s, never by more than %(blank_excess)s, and breaks "
                "the monotone restriction on %(blank_edges)s directed edges."
            ),
            phrase(
                "It finds shortest solutions all the same, because any longer solution of a board is "
                "longer by at least two moves. Without the blank the count is admissible, and the "
                "lecture's tree shrinks from %(lecture_nodes)s nodes to %(nodes_without_blank)s."
            ),
        ),
        "heuristics",
        LECTURE.options,
        phrase("Why does counting the blank overestimate?"),
        (
            (
                phrase("The blank is always out of place"),
                phrase("It is in place on many boards, the goal among them."),
            ),
            (
                phrase("One move can put two cells right"),
                phrase(
                    "The last move brings a tile and the blank home together, so w falls by two at a cost "
                    "of one."
                ),
            ),
            (
                phrase("Moving the blank costs more"),
                phrase("Every move moves the blank, and all cost the same."),
            ),
        ),
        1,
    ),
    Lesson(
        "conventions",
        phrase("The small print"),
        (
            phrase(
                "The eight steps say nothing about meeting a state twice, yet the lecture's figure drops "
                "repeats. Followed to the letter, the steps give %(nodes_with_repeats)s nodes, not "
                "%(lecture_nodes)s. Textbooks differ on such conventions, so check them before you compare "
                "answers."
            ),
            phrase(
                "A*'s promise depends on them. The goal must be tested when it is taken, not when it is "
                "generated, and nothing may be pruned. If a cheaper path can always replace a known one, "
                "an admissible h is enough. If closed nodes are never reopened, h must be consistent."
            ),
            phrase(
                "Dropping every state that was seen before promises nothing. On the right that loses the "
                "cheaper road to Bucharest, and returns %(romania_discarding)s for %(romania_cheapest)s."
            ),
        ),
        "compare",
        {**ROMANIA, "vs-repeats": "discard"},
        phrase("h is admissible but not consistent. Which rule for repeated states keeps A*'s promise?"),
        (
            (
                phrase("Keep a cheaper path, even to a state on CLOSED"),
                phrase("A node may have been closed by a dear path, so it must be possible to reopen it."),
            ),
            (phrase("Drop a state that is on CLOSED"), phrase("That is safe only with a consistent h.")),
            (
                phrase("Drop any state generated before"),
                phrase("That can lose the cheapest path even with a consistent h, as on the right."),
            ),
        ),
        0,
    ),
)

LESSONS = {lesson.name: lesson for lesson in _COURSE}
