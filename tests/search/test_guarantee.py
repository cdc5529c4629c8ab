from fractions import Fraction

import pytest
from hypothesis import given, settings

from search.guarantee import Promise
from tests.support.searches import LECTURE, promise_of, setup_of, solve
from tests.support.strategies import any_algorithm, problems


@settings(max_examples=1500)
@given(problems(), any_algorithm())
def test_a_promise_is_always_kept(problem, options):
    options = {**problem[0], **options, "node-limit": 3000}
    made = promise_of(setup_of(options))
    if (made.cheapest or made is Promise.WITHIN_WEIGHT) and (result := solve(options))["status"] == "solved":
        cheapest = solve(problem[0], algorithm="ucs")["cost"]
        assert cheapest <= result["cost"] <= cheapest * (1 if made.cheapest else Fraction(options["weight"]))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, Promise.OVERESTIMATES),
        ({"heuristic": "nilsson"}, Promise.OVERESTIMATES),
        ({"heuristic": "manhattan"}, Promise.ADMISSIBLE),
        ({"heuristic": "manhattan", "repeats": "closed"}, Promise.CONSISTENT),
        ({"heuristic": "manhattan", "repeats": "discard"}, Promise.DISCARDS),
        ({"heuristic": "manhattan", "goal-test": "generate"}, Promise.EARLY_GOAL_TEST),
        ({"heuristic": "manhattan", "depth-limit": 9}, Promise.PRUNES),
        ({"heuristic": "manhattan", "algorithm": "weighted"}, Promise.WITHIN_WEIGHT),
        ({"algorithm": "bfs"}, Promise.LEVEL_BY_LEVEL),
        ({"algorithm": "greedy"}, Promise.IGNORES_COST),
        ({"algorithm": "local"}, Promise.LOCAL),
        ({"algorithm": "bfs", "keep": 2}, Promise.PRUNES),
        ({"algorithm": "beam"}, Promise.PRUNES),
        ({"algorithm": "iddfs"}, Promise.DEEPENING),
        ({"algorithm": "iddfs", "repeats": "closed"}, Promise.DISCARDS),
        ({"algorithm": "idastar"}, Promise.OVERESTIMATES),
        ({"algorithm": "rbfs", "heuristic": "manhattan"}, Promise.ADMISSIBLE),
        ({"algorithm": "bidirectional"}, Promise.BOTH_ENDS),
        ({"algorithm": "choose", "choices": "0,3"}, Promise.CHOSEN),
    ],
)
def test_the_lectures_conditions(options, expected):
    assert promise_of(setup_of(LECTURE, **options)) is expected
