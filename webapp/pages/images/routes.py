"""A large board as an image, which the search page loads beside its panels."""

from flask import Blueprint, Response, abort, request

from search.history.snapshot import Snapshot
from webapp.jobs.progress import JobProgress
from webapp.services import services
from webapp.views.problems import drawing_of
from webapp.views.view_state import ViewState
from webapp.web.session import reader
from webapp.web.urls import read_setup, setup_options

blueprint = Blueprint("picture", __name__)


@blueprint.get("/picture")
def show() -> Response:
    setup, step = read_setup(setup_options()), ViewState.read(request.args).step
    snapshot = None
    if step is not None:
        timeline = services().timelines.reach(setup, step, reader())
        if isinstance(
            timeline, JobProgress
        ):  # evicted, or computed on another server; an earlier step would lie
            return Response(status=503, headers={"Retry-After": "1"})
        snapshot = Snapshot(setup, timeline, min(step, timeline.last_step))
    content, media_type = drawing_of(setup).image(snapshot) or abort(404)
    response = Response(content, mimetype=media_type)
    if snapshot is None or snapshot.step == step:
        response.cache_control.private, response.cache_control.max_age = True, 3600
    return response
