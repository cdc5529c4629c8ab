"""Taking a search away: as files, as a printed report, or as a stepper in another site's frame."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from search.errors import blaming
from search.given import read_choice
from search.history.snapshot import Snapshot
from webapp.exports import size_limits
from webapp.exports.formats import EXPORTS
from webapp.exports.report import report_parts
from webapp.exports.tree_boxes import tree_boxes
from webapp.exports.tree_svg import svg
from webapp.jobs.pool import Requester, current_requester
from webapp.jobs.progress import TO_THE_END
from webapp.loading import tasks
from webapp.services import WAITING_CALLS, services
from webapp.views.scene import Scene
from webapp.views.screen import Screen
from webapp.views.templating import render_page
from webapp.views.view_state import ViewState
from webapp.web.downloads import download
from webapp.web.read_only import linked, visit, waiting
from webapp.web.setup_form import SetupForm
from webapp.web.urls import options_of, page_url, public_url, query_of, setup_url

blueprint = Blueprint("export", __name__)


@blueprint.get("/export")
def show() -> ResponseReturnValue:
    setup, view_state = linked("format", "window")
    if (loaded := (work := visit(setup, view_state)).result) is None:
        return waiting(work)
    snapshot, view_state = loaded.snapshot, loaded.view_state
    if "format" in request.args:
        with blaming("format"):
            format = EXPORTS[read_choice(request.args["format"], EXPORTS)]
        window = view_state if request.args.get("window") in ("yes", "1") else None
        content = format.write(snapshot, window, _png)
        return download(content, format.filename, format.media_type)

    def address(page: str, step: int, *more: str) -> str:
        return page_url(page, query_of(setup), replace(view_state, step=step).query, *more)

    is_whole = size_limits.PICTURE.last_step(snapshot) == snapshot.step
    return render_page(
        "export/page.html",
        form=SetupForm.of(setup),
        snapshot=snapshot,
        formats=EXPORTS,
        last_steps=[(name, format.limit.last_step(snapshot)) for name, format in EXPORTS.items()],
        the_end=TO_THE_END,
        address=address,
        trace=page_url("api/solve", query_of(setup), f"step={snapshot.step}&trace=1"),
        preview=svg(tree_boxes(snapshot, None if is_whole else view_state)),
        sheets=["paper"],
    )


@blueprint.get("/report")
def report() -> ResponseReturnValue:
    setup, view_state = linked()
    if (loaded := (work := visit(setup, view_state)).result) is None:
        return waiting(work)
    snapshot = loaded.snapshot
    size_limits.REPORT.check(snapshot, has_window=False)
    return render_page(
        "export/printable.html",
        form=SetupForm.of(setup),
        scene=Scene.for_question(Snapshot(setup, snapshot.timeline, 0)),
        address=public_url(setup_url(setup, ViewState(snapshot.step))),
        sheets=["paper", f"problems/{setup.kind}"],
        **report_parts(snapshot),
    )


@blueprint.get("/embed")
def embed() -> ResponseReturnValue:
    """It steps by GET and sets no session, so it needs no cookie."""
    setup, view_state = linked()
    work = visit(setup, ViewState(view_state.step))
    return render_page(
        "export/embed.html",
        work=work,
        screen=work.result and Screen(work.result, 0),
        fields=options_of(setup),
        address=setup_url(setup, work.result.view_state if work.result else view_state, "embed"),
        sheets=["tree", f"problems/{setup.kind}"],
    )


def _png(drawing: str) -> bytes:
    """Pictures take their own turns, so that one does not wait for its reader's audit."""
    current_requester.set(Requester("pictures", WAITING_CALLS))
    return services().wait_for(tasks.png, drawing)
