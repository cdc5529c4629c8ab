"""A large board as an image, which the search page loads beside its panels."""

from flask import Blueprint, Response, abort, request

from search.history.snapshot import Moment
from webapp.jobs.progress import Gauge
from webapp.services import services
from webapp.views.problems import drawing_of
from webapp.views.view_state import Place
from webapp.web.session import reader
from webapp.web.urls import linked_options, read_setup

blueprint = Blueprint("picture", __name__)


@blueprint.get("/picture")
def show() -> Response:
    setup, step = read_setup(linked_options()), Place.read(request.args).step
    moment = None
    if step is not None:
        timeline = services().timelines.reach(setup, step, reader())
        if isinstance(timeline, Gauge):  # evicted, or computed on another server; an earlier step would lie
            return Response(status=503, headers={"Retry-After": "1"})
        moment = Moment(setup, timeline, min(step, timeline.last_step))
    content, media_type = drawing_of(setup).image(moment) or abort(404)
    response = Response(content, mimetype=media_type)
    if moment is None or moment.step == step:
        response.cache_control.private, response.cache_control.max_age = True, 3600
    return response
