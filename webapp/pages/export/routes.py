"""Taking a search away: as files, as a printed report, or as a stepper in another site's frame."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from search.errors import blaming
from search.given import read_choice
from search.history.snapshot import Moment
from webapp.exports import size_limits as extent
from webapp.exports.formats import EXPORTS
from webapp.exports.report import report_parts
from webapp.exports.tree_boxes import outline
from webapp.exports.tree_svg import svg
from webapp.jobs.pool import Asker, asker
from webapp.jobs.progress import TO_THE_END
from webapp.loading import tasks
from webapp.services import WAITING_CALLS, services
from webapp.views.scene import Scene
from webapp.views.screen import Screen
from webapp.views.templating import render_page
from webapp.views.view_state import Place
from webapp.web.downloads import download
from webapp.web.read_only import linked, visit, waiting
from webapp.web.setup_form import SetupForm
from webapp.web.urls import link, options_of, own, query_of, shared

blueprint = Blueprint("export", __name__)


@blueprint.get("/export")
def show() -> ResponseReturnValue:
    setup, place = linked("format", "window")
    if (arrival := (work := visit(setup, place)).result) is None:
        return waiting(work)
    moment, place = arrival.moment, arrival.place
    if "format" in request.args:
        with blaming("format"):
            format = EXPORTS[read_choice(request.args["format"], EXPORTS)]
        window = place if request.args.get("window") in ("yes", "1") else None
        content = format.write(moment, window, _png)
        return download(content, format.filename, format.media_type)

    def address(page: str, step: int, *more: str) -> str:
        return own(page, query_of(setup), replace(place, step=step).query, *more)

    is_whole = extent.PICTURE.last_step(moment) == moment.step
    return render_page(
        "export/page.html",
        form=SetupForm.of(setup),
        moment=moment,
        formats=EXPORTS,
        last_steps=[(name, format.limit.last_step(moment)) for name, format in EXPORTS.items()],
        the_end=TO_THE_END,
        address=address,
        trace=own("api/solve", query_of(setup), f"step={moment.step}&trace=1"),
        preview=svg(outline(moment, None if is_whole else place)),
        sheets=["paper"],
    )


@blueprint.get("/report")
def report() -> ResponseReturnValue:
    setup, place = linked()
    if (arrival := (work := visit(setup, place)).result) is None:
        return waiting(work)
    moment = arrival.moment
    extent.REPORT.check(moment, has_window=False)
    return render_page(
        "export/printable.html",
        form=SetupForm.of(setup),
        scene=Scene.for_question(Moment(setup, moment.timeline, 0)),
        address=shared(link(setup, Place(moment.step))),
        sheets=["paper", f"problems/{setup.kind}"],
        **report_parts(moment),
    )


@blueprint.get("/embed")
def embed() -> ResponseReturnValue:
    """It steps by GET and sets no session, so it needs no cookie."""
    setup, place = linked()
    work = visit(setup, Place(place.step))
    return render_page(
        "export/embed.html",
        work=work,
        screen=work.result and Screen(work.result, 0),
        fields=options_of(setup),
        address=link(setup, work.result.place if work.result else place, "embed"),
        sheets=["tree", f"problems/{setup.kind}"],
    )


def _png(drawing: str) -> bytes:
    """Pictures take their own turns, so that one does not wait for its reader's audit."""
    asker.set(Asker("pictures", WAITING_CALLS))
    return services().wait_for(tasks.png, drawing)
