"""The lessons: a few paragraphs, something live to try, and a question."""

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from webapp.loading.pending import awaited
from webapp.loading.verdicts import audit_of
from webapp.pages.compare.side_by_side import SideBySide, problem_of
from webapp.pages.heuristics.findings import Findings
from webapp.pages.lessons.course import LESSONS, Lesson, worded
from webapp.services import services
from webapp.storage.tables import answers
from webapp.views.examples import with_example
from webapp.views.screen import Screen
from webapp.views.templating import render, render_page
from webapp.views.view_state import ViewState
from webapp.web.errors import expired
from webapp.web.read_only import visit
from webapp.web.session import csrf_ok, session_id
from webapp.web.urls import page_url, read_setup, setup_url

blueprint = Blueprint("lessons", __name__)

COURSE = "lessons"  # what the answers are filed under


@blueprint.get("/lessons")
def contents() -> str:
    given = _answers()
    done = {name for name, lesson in LESSONS.items() if given.get(name) == lesson.right}
    return render(
        "lessons/contents.html", lessons=LESSONS.values(), done=done, worded=worded, sheets=["learning"]
    )


@blueprint.get("/lessons/<name>")
def show(name: str) -> str:
    lesson, step = LESSONS.get(name) or abort(404), ViewState.read(request.args).step or 0
    names = list(LESSONS)
    number = names.index(name) + 1
    return render_page(
        "lessons/page.html",
        lesson=lesson,
        number=number,
        following=LESSONS[names[number]] if number < len(names) else None,
        worded=worded,
        chosen=None if "HX-Request" in request.headers else _answers().get(name),
        **_live(lesson, step),
    )


@blueprint.post("/lessons/<name>")
def answer(name: str) -> ResponseReturnValue:
    lesson, address = LESSONS.get(name) or abort(404), page_url(f"lessons/{name}")
    chosen, from_htmx = request.form.get("answer", type=int), "HX-Request" in request.headers
    if chosen not in range(len(lesson.answers)):
        chosen = None
    elif csrf_ok():
        services().housekeeping.require_room_in(answers)
        services().answers.save(session_id(), COURSE, name, [str(chosen)])
    else:
        return expired(address)
    if from_htmx:
        return render("lessons/marked.html", lesson=lesson, chosen=chosen, worded=worded)
    return redirect(address + "#question", 303)


def _answers() -> dict[str, int]:
    return {name: int(tries.latest[0]) for name, tries in services().answers.of(session_id(), COURSE).items()}


def _live(lesson: Lesson, step: int) -> dict[str, object]:
    options = with_example(tuple(lesson.options.items()))
    problem = problem_of(options)
    shown: dict[str, object] = {"sheets": ["tree", "learning", f"problems/{problem.kind}"], "step": step}
    if lesson.shows == "compare":
        side_by_side = SideBySide.of(problem, options)
        sides = side_by_side.at(step)
        screens = [side.screen for side in sides.result or ()]
        return shown | {
            "work": sides,
            "side_by_side": side_by_side,
            "screens": screens,
            "full": side_by_side.setup_url(ViewState(step).query),
        }
    setup = read_setup(options)
    if lesson.shows == "heuristics":
        audit = awaited(lambda: audit_of(setup))
        findings = audit.result and Findings(setup.on_same_problem({}), audit.result)
        return shown | {"work": audit, "findings": findings, "full": setup_url(setup, page="heuristics")}
    loaded = visit(setup, ViewState(step))
    screens = [Screen(loaded.result, 0)] if loaded.result else []
    return shown | {"work": loaded, "screens": screens, "full": setup_url(setup, ViewState(step))}
