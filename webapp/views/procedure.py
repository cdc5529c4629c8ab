"""The algorithm's numbered steps, and which of them the last press ran."""

from typing import NamedTuple

from search.errors import phrase
from search.history import reasons
from search.history.moment import Moment
from search.trace import Status
from webapp.languages import gettext


class Line(NamedTuple):
    text: str
    ran: bool
    passed: bool  # a test that was made and did not hold


def procedure(moment: Moment) -> list[Line]:
    ran, passed = _path_through(moment)
    return [Line(gettext(text), name in ran, name in passed) for name, text in _lines(moment).items()]


def _lines(moment: Moment) -> dict[str, str]:
    lines = {
        "start": phrase("Put the start on OPEN, with its f"),
        "clear": phrase("Start with CLOSED empty"),
        "empty": phrase("OPEN empty? Then fail"),
        "take": phrase("Move OPEN's head to CLOSED"),
        "goal": phrase("Is it a goal? Then succeed"),
        "leaf": phrase("Cannot be expanded? Go to 3"),
        "expand": phrase("Expand it; add children to OPEN"),
        "sort": phrase("Sort all of OPEN by f; go to 3"),
    }
    if moment.setup.algorithm.local:
        del lines["sort"]
        lines["expand"] = phrase("Expand it; sort the children by f, put them at the front of OPEN; go to 3")
    if moment.setup.goal_test == "generate":
        lines["goal"] = phrase("Is a child a goal? Then succeed")
    return lines


def _path_through(moment: Moment) -> tuple[set[str], set[str]]:
    node, status = moment.current, moment.status
    if node is None:
        return {"start", "clear"}, set()
    ran, passed = {"take"}, {"empty"}
    if status is Status.SOLVED:
        return ran | {"goal"} | ({"expand"} if node != moment.goal else set()), passed
    passed.add("goal")
    if reasons.was_expanded(moment, node) and moment.setup.problem.successors(moment[node].state):
        ran, passed = ran | {"expand", "sort"}, passed | {"leaf"}
    else:
        ran.add("leaf")
    if status in (Status.EXHAUSTED, Status.CUTOFF):
        ran, passed = ran | {"empty"}, passed - {"empty"}
    return ran, passed
