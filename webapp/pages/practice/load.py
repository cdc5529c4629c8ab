"""Loads an attempt, and generated exercises. Worksheets call this too."""

from search.analysis.audit import Audit
from search.exercises.exercise import Exercise
from search.exercises.inventing import Invented, invent
from search.exercises.whole import about_h
from webapp.loading.pending import NotReady, Pending, try_load
from webapp.pages.practice.attempt import Attempt, exercise_key
from webapp.pages.practice.generator_form import GeneratorForm
from webapp.services import services
from webapp.views.loaded_view import LoadedView
from webapp.views.view_state import ViewState
from webapp.web.read_only import load_view


def load_attempt(exercise: Exercise, session: str) -> Attempt | NotReady:
    setup = exercise.setup
    loaded = load_view(setup, ViewState(exercise.first + exercise.steps))
    if not isinstance(loaded, LoadedView):
        return loaded
    timeline = loaded.snapshot.timeline
    questions = list(exercise.questions(timeline))
    tries = services().answers.of(session, exercise_key(exercise))
    uses_h = "h" in setup.f and setup.problem.heuristic != "zero"
    if "whole" in exercise.asks and uses_h and not setup.problem.slow:
        audit = try_load(lambda: services().verdicts.audit(setup))
        is_due = sum(question.key not in tries for question in questions) <= 1  # these questions come last
        if is_due and isinstance(audit, Pending):
            return audit
        if isinstance(audit, Audit):
            questions += about_h(setup.problem, audit)
    return Attempt(exercise, timeline, questions, tries)


def generate_exercises(form: GeneratorForm) -> Invented | NotReady:
    return try_load(
        lambda: services().results.get(invent, form.kind, form.method, form.length, form.seed, form.count)
    )
