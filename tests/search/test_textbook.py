import re
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search import textbook
from search.runner import Search
from search.trace import Status
from tests.support import naive
from tests.support.searches import setup_of
from tests.support.strategies import graphs, puzzles

MAX_STEPS = 120
CONVENTIONS = {"f": "g+h", "ties": "oldest", "goal-test": "select", "repeats": "path"}


@st.composite
def grids(draw):
    width, height = draw(st.integers(2, 5)), draw(st.integers(2, 5))
    others = draw(st.lists(st.sampled_from("....#37"), min_size=width * height, max_size=width * height))
    cells = "".join(draw(st.permutations(["S", "G", *others[2:]])))
    return {
        "problem": "grid",
        "source": "\n".join(cells[first : first + width] for first in range(0, len(cells), width)),
        "diagonal": draw(st.sampled_from(["none", "no-corners", "corners"])),
        "heuristic": draw(st.sampled_from(["octile", "manhattan", "euclidean", "zero"])),
    }


PROBLEMS = {
    "tiles": puzzles().map(lambda problem: problem[0]),
    "graph": graphs().map(lambda problem: problem[0]),
    "grid": grids(),
    "river": st.fixed_dictionaries(
        {
            "problem": st.just("river"),
            "pairs": st.integers(1, 6),
            "boat": st.integers(1, 4),
            "heuristic": st.sampled_from(["m+c-2*b", "zero"]),
        }
    ),
}


@pytest.mark.parametrize("algorithm", ["global", "local"])
@pytest.mark.parametrize("kind", PROBLEMS)
@settings(max_examples=100, derandomize=True)
@given(data=st.data())
def test_the_textbook_loop_takes_nodes_in_the_same_order_as_the_engine(kind, algorithm, data):
    setup = setup_of(data.draw(PROBLEMS[kind]), algorithm=algorithm, **CONVENTIONS)
    problem, trace, order = setup.problem, Search(setup).advance(MAX_STEPS).trace, []

    def is_goal_or_last_step(state):
        order.append(state)
        return state in problem.goals or len(order) == MAX_STEPS

    last = textbook.best_first(
        problem.start, is_goal_or_last_step, problem.successors, problem.estimate, local=algorithm == "local"
    )

    assert order == [trace.state[node] for node in trace.taken]
    if last is None:
        assert trace.status is Status.EXHAUSTED
    else:
        assert last.path() == [trace.state[node] for node in trace.path(trace.taken[-1])]
        assert last.g == trace.g[trace.taken[-1]]


def test_the_textbook_loop_gives_the_lectures_worked_example():
    goal, taken, generated = "123804765", [], []

    def is_goal(board):
        taken.append(board)
        return board == goal

    def successors(board):
        return [(child, 1) for child in naive.slides(board, 3, "LDRU")]

    def w(board):
        generated.append(board)
        return naive.tile_h("misplaced-blank", board, goal, 3)

    found = textbook.best_first("203184765", is_goal, successors, w)

    assert taken == ["203184765", "023184765", "283104765", "123084765", goal]
    assert generated == [
        "203184765",
        "023184765",
        "283104765",
        "230184765",
        "123084765",
        "283014765",
        "283164705",
        "283140765",
        "123784065",
        goal,
    ]
    assert found.path() == ["203184765", "023184765", "123084765", goal]
    assert found.f == 3


def test_the_textbook_file_is_short_and_imports_nothing_of_ours():
    text = Path(textbook.__file__).read_text("utf-8")
    assert len(text.splitlines()) <= 60
    assert set(re.findall(r"^\s*(?:from|import) (\w*)", text, re.MULTILINE)) <= sys.stdlib_module_names
