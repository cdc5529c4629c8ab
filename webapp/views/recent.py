"""The session's recent runs, and the short name of a setup."""

from contextlib import suppress
from dataclasses import dataclass

from search.errors import BadInput
from search.setup import Setup
from webapp.languages import gettext
from webapp.links import link, read_setup, stored_setup
from webapp.services import services
from webapp.views.problems import drawing_of

SHOWN = 8


@dataclass(frozen=True)
class RecentRun:
    address: str  # with no step, so that it resumes
    problem: str
    method: str
    step: int


def problem_title(setup: Setup) -> str:
    drawing = drawing_of(setup)
    for example in drawing.examples:
        if read_setup(example.options.items()).problem.identity == setup.problem.identity:
            return gettext(example.title)
    return drawing.title()


def recent_runs(session: str) -> list[RecentRun]:
    found = []
    for run in services().runs.recent(session, SHOWN):
        with suppress(BadInput):
            setup = stored_setup(run.query)
            method = f"{gettext(setup.algorithm.title)} · {drawing_of(setup).heuristic_title()}"
            found.append(RecentRun(link(setup), problem_title(setup), method, run.step))
    return found
