"""The river crossing against the textbook cases and a naive model."""

from itertools import product

import networkx as nx
import pytest

from search.errors import BadInput
from search.problems.river import River
from tests.support.searches import cases, setup_of, solve

CASES = [case for case in cases("traces.jsonl") if case["options"].get("problem") == "river"]
SIZES = list(product(range(1, 9), range(1, 8)))


def naive_children(pairs, seats, state):
    m, c, b = state
    way = -1 if b else 1
    for load in product(range(seats + 1), repeat=2):
        left = m + way * load[0], c + way * load[1]
        groups = [load, left, (pairs - left[0], pairs - left[1])]
        if 1 <= sum(load) <= seats and all(min(each) >= 0 and not 0 < each[0] < each[1] for each in groups):
            yield *left, 1 - b


def naive_space(pairs, seats):
    space, waiting = nx.DiGraph(), [(pairs, pairs, 1)]
    space.add_node(waiting[0])
    for state in waiting:
        for child in naive_children(pairs, seats, state):
            if child not in space:
                waiting.append(child)
            space.add_edge(state, child)
    return space


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_textbook_crossings(case):
    result = solve(case["options"])
    assert {name: result[name] for name in case["expected"]} == case["expected"]


@pytest.mark.parametrize(("pairs", "seats"), SIZES)
def test_moves_verdict_and_crossability_agree_with_a_naive_model(pairs, seats):
    river, space = River(pairs, seats), naive_space(pairs, seats)
    h = {(m, c, b): m + c - 2 * b for m, c, b in space}
    for bank in space:
        state = river.read_state(str(bank))
        assert [river.banks(child)[0] for child, _ in river.successors(state)] == list(space[bank])
        assert river.estimate(state) == h[bank]
    to_goal = nx.shortest_path_length(space, target=(0, 0, 0)) if (0, 0, 0) in space else {}
    assert river.crossable == bool(to_goal)
    assert river.verdict().admissible == all(h[bank] <= cost for bank, cost in to_goal.items())
    assert river.verdict().consistent == all(h[one] <= 1 + h[other] for one, other in space.edges)


def test_the_largest_party_crosses_in_pairs():
    # Two pairs go over and one rows back, until the last two: 2n − 3 crossings.
    assert solve(problem="river", pairs=1000, boat=4, algorithm="bfs")["cost"] == 1997


@pytest.mark.parametrize("typed", ["m+c-2*b", "M + C − 2B", "m + c - 2 × b", "ｍ＋ｃ－２ｂ"])
def test_the_heuristic_is_read_as_people_type_it(typed):
    assert setup_of(problem="river", heuristic=typed) == setup_of(problem="river")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pairs": 0}, "pairs: “0” is not a whole number from 1 to 1,000"),
        ({"boat": 1001}, "boat: “1001” is not a whole number from 1 to 1,000"),
        ({"pairs": "three"}, "pairs: “three”"),
        ({"heuristic": "manhattan"}, "m+c-2*b, zero"),
    ],
)
def test_bad_options_are_refused_by_name(options, message):
    with pytest.raises(BadInput) as refusal:
        setup_of(options, problem="river")
    assert message in str(refusal.value)


@pytest.mark.parametrize("typed", ["3,3", "4,3,1", "3,3,2", "a,b,c", "()"])
def test_what_is_no_state_is_refused(typed):
    with pytest.raises(BadInput):
        River(3, 2).read_state(typed)
