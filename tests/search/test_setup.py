import pickle

import pytest
from hypothesis import given

from search.errors import BadInput
from search.setup import Setup
from tests.support.searches import LECTURE, setup_of
from tests.support.strategies import conventions, problems


@given(problems(), conventions())
def test_a_setups_own_options_give_the_same_setup(problem, options):
    setup = setup_of(problem[0], **options)
    assert Setup(setup.options).options == setup.options
    assert pickle.loads(pickle.dumps(setup)) == setup


def test_every_option_that_affects_the_trace_is_spelled_out():
    assert dict(setup_of(LECTURE).options) == {
        **LECTURE,
        "problem": "tiles",
        "goal": "123804765",
        "f": "g+h",
        "ties": "oldest",
        "repeats": "reopen",
        "goal-test": "select",
        "node-limit": "1000000",
    }


@pytest.mark.parametrize(
    ("options", "repeats"),
    [
        ({"algorithm": "astar"}, "reopen"),
        ({"algorithm": "ucs"}, "reopen"),
        ({"algorithm": "bfs"}, "discard"),
        ({"algorithm": "global", "f": "h"}, "discard"),
        ({"algorithm": "hill"}, "closed"),
        ({"algorithm": "dfs", "depth-limit": 0}, "path"),
    ],
)
def test_the_default_rule_for_repeats(options, repeats):
    assert setup_of(LECTURE, **options).repeats == repeats


@pytest.mark.parametrize(
    "typed",
    [
        {"f": "g h"},
        {"ties": " Oldest"},
        {"moves": "l d r u"},
        {"node-limit": "1,000,000"},
        {"depth-limit": "none"},
    ],
)
def test_values_as_people_type_them(typed):
    assert setup_of(LECTURE, **typed) == setup_of(LECTURE)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tie": "oldest"}, "no option “tie”.*ties"),
        ({"ties": "first"}, "ties: “first” is not one of: oldest, newest, low-h, name"),
        ({"ties": ["oldest", "newest"]}, "more than once"),
        ({"heuristic": "euclid"}, "heuristic: .*manhattan"),
        ({"goal": "snail"}, "goal: .*ordered, spiral, blank-first"),
        ({"moves": "LLRD"}, "moves: “LLRD”"),
        ({"depth-limit": "-1"}, "depth-limit: “-1” is not a whole number"),
        ({"algorithm": "weighted", "weight": "nan"}, "weight: “nan” is not a number"),
        ({"algorithm": "astar", "f": "h"}, "f: It applies only to: global, local"),
        ({"heuristic": "nilsson", "goal": "ordered"}, "blank in the centre"),
        ({"goal": "1230"}, "goal: The size is 3×3"),
    ],
)
def test_a_refusal_names_the_option_and_the_cause(options, message):
    with pytest.raises(BadInput, match=message):
        setup_of(LECTURE, **options)


def test_the_node_limit_is_capped():
    assert Setup([("start", "1230"), ("node-limit", "999")], node_cap=50).node_limit == 50
