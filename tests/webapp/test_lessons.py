import re

import pytest

from search.analysis.audit import audit
from search.analysis.cheapest import from_start, to_goals
from tests.support import naive
from tests.support.searches import LECTURE, setup_of, solve
from tests.support.student import HTMX, Page
from webapp.pages.lessons.course import (
    COST_TREE,
    FACTS,
    INCONSISTENT,
    LESSONS,
    OVERESTIMATING,
    ROMANIA,
    TWO_GOALS,
)


def sides(name):
    options = LESSONS[name].options
    left = {key: value for key, value in options.items() if not key.startswith("vs-")}
    return solve(left), solve(left | {key[3:]: value for key, value in options.items() if key not in left})


def named(options, costs):
    problem = setup_of(options).problem
    return {problem.text(state): cost for state, cost in costs(problem)}


def h_of(options, name):
    problem = setup_of(options).problem
    return problem.estimate(problem.read_state(name))


def test_every_fact_is_what_the_engine_finds():
    lecture, blank, pruned = (
        solve(LECTURE),
        audit(setup_of(LECTURE, algorithm="astar")),
        solve(LESSONS["uses"].options),
    )
    steep, s3 = audit(setup_of(INCONSISTENT)).steep[0], lecture["nodes"][3]
    assert (
        pruned["cost"] == FACTS["romania_cheapest"] and lecture["nodes"][2]["f"] == lecture["nodes"][4]["f"]
    )
    assert {
        "romania_cheapest": sides("conventions")[0]["cost"],
        "romania_discarding": sides("conventions")[1]["cost"],
        "romania_bound": int(LESSONS["uses"].options["bound"]),
        "romania_nodes": solve(ROMANIA)["generated"],
        "romania_pruned_nodes": pruned["generated"],
        "start_w": lecture["nodes"][0]["f"],
        "start_moves": naive.distances("123804765", 3)["203184765"],
        "s3_depth": s3["g"],
        "s3_w": s3["h"],
        "s3_f": s3["f"],
        "tie_f": lecture["nodes"][2]["f"],
        "lecture_nodes": lecture["generated"],
        "nodes_without_blank": solve(LECTURE, heuristic="misplaced")["generated"],
        "nodes_with_repeats": solve(LECTURE, repeats="allow")["generated"],
        "global_cost": sides("local")[0]["cost"],
        "local_cost": sides("local")[1]["cost"],
        **{
            f"{name.replace('-', '_')}_cost": solve(COST_TREE, algorithm=name)["cost"]
            for name in ("ucs", "bfs", "cost-dfs", "dfs")
        },
        "to_far_goal": named(TWO_GOALS, from_start)["G1"],
        "to_near_goal": named(TWO_GOALS, from_start)["G2"],
        "a_to_far_goal": named(TWO_GOALS | {"start": "A"}, from_start)["G1"],
        "a_true": named(TWO_GOALS, to_goals)["A"],
        "a_h": h_of(TWO_GOALS, "A"),
        "high_h": h_of(OVERESTIMATING, "A"),
        "high_true": named(OVERESTIMATING, to_goals)["A"],
        "misled_cost": sides("a-star")[0]["cost"],
        "missed_cost": sides("a-star")[1]["cost"],
        "misplaced_expands": sides("dominance")[0]["expanded"],
        "manhattan_expands": sides("dominance")[1]["expanded"],
        "steep_fall": steep.h - steep.child_h,
        "steep_cost": steep.cost,
        "reopening_cost": sides("monotone")[0]["cost"],
        "unreopened_cost": sides("monotone")[1]["cost"],
        "states": blank.states,
        "blank_overestimates": blank.overestimates,
        "blank_excess": blank.worst_excess,
        "blank_edges": blank.inconsistent_edges,
    } == FACTS


def test_the_claims_without_a_numeral():
    assert audit(setup_of(OVERESTIMATING)).overestimates == 1
    assert audit(setup_of(LECTURE, algorithm="astar")).misleading.impossible
    rises = audit(
        setup_of(LECTURE, algorithm="astar", heuristic="-2 * manhattan")
    )  # falls by 2 where Manhattan rises
    assert 2 * rises.inconsistent_edges == rises.edges
    true_costs = naive.distances("123804765", 3)
    assert true_costs["283104765"] > true_costs["123084765"]  # S2 is farther than S4


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_has_no_unchecked_number_runs_to_its_end_and_marks_each_answer(student, lesson):
    texts = [
        lesson.title,
        *lesson.paragraphs,
        lesson.question,
        *(text for pair in lesson.answers for text in pair),
    ]
    assert [text for text in texts if re.search(r"\b\d", re.sub(r"%\(\w+\)s", "", text))] == []
    address = f"/lessons/{lesson.name}"
    assert student.get(address + "?step=end").all(".outcome, .ruling")
    marks = [
        Page(student.post(address, {"answer": place}, HTMX)).text(".ruling")
        for place in range(len(lesson.answers))
    ]
    assert [place for place, mark in enumerate(marks) if mark == "Right."] == [lesson.right]
    student.post(address, {"answer": lesson.right})
    assert len(student.get("/lessons").all(".good")) == 1
