"""For pages that only look at a search: reaching a link's step, with no session and no run."""

from flask import Response, g, request
from flask.typing import ResponseReturnValue

from search.setup import Setup
from webapp.loading.pending import Awaited, awaited
from webapp.loading.steps import LoadedView, Progress, go
from webapp.services import services
from webapp.views.examples import with_example
from webapp.views.templating import render_page
from webapp.views.view_state import ViewState
from webapp.web.session import reader
from webapp.web.urls import read_setup, setup_options


def linked(*own_names: str) -> tuple[Setup, ViewState]:
    """Raises BadInput."""
    return read_setup(with_example(setup_options(*own_names))), ViewState.read(request.args)


def visit(setup: Setup, view_state: ViewState) -> Awaited[LoadedView]:
    work = awaited(lambda: go(services().timelines, setup, view_state, reader()))
    if isinstance(work.result, Progress):
        return Awaited(None, work.result.doing, work.result.percent)
    return Awaited(work.result, work.doing, work.percent, work.error)


def waiting(work: Awaited[object]) -> ResponseReturnValue:
    """A page that asks for this address again until the work is done, and then loads it whole."""
    g.still_waiting = True
    address = request.script_root + request.full_path
    return render_page("parts/waiting.html", work=work, address=address), 400 if work.error else 200


def end_of_waiting(response: Response) -> Response:
    if "Waiting" in request.headers and "still_waiting" not in g:
        return Response(headers={"HX-Refresh": "true"})
    return response
