"""The JSON API: the commands over HTTP. It needs no cookie and stores nothing."""

from flask import Blueprint, Response, request

from search.errors import blaming
from search.given import decode, read_choice
from search.runner import Search
from search.setup import Setup
from webapp.formats import solve_output
from webapp.links import read_setup
from webapp.services import services
from webapp.storage.timelines import LIVE_NODES, REQUEST_SECONDS
from webapp.work import tasks
from webapp.work.gauge import TO_THE_END
from webapp.work.pool import Busy

blueprint = Blueprint("api", __name__)

_YES, _NO = ("1", "yes", "true"), ("0", "no", "false")


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@blueprint.route("/api/solve", methods=["GET", "POST"])
def solve() -> Response:
    with blaming("trace"):
        with_trace = read_choice(request.values.get("trace") or "0", _YES + _NO) in _YES
    return Response(_solve(_requested_setup(), with_trace), mimetype="application/json")


def _requested_setup() -> Setup:
    given = [*request.args.items(multi=True), *request.form.items(multi=True)]
    pairs = [pair for pair in given if pair[0] not in ("trace", "lang")]
    for name, upload in request.files.items(multi=True):
        with blaming(name):
            pairs.append(("source" if name == "file" else name, decode(upload.read())))
    return read_setup(pairs)


def _solve(setup: Setup, with_trace: bool) -> str | bytes:
    search = Search(setup)
    search.advance_briefly(TO_THE_END, REQUEST_SECONDS, LIVE_NODES)
    if search.finished:
        return solve_output(setup, search.trace, "json", with_trace)
    pool, waiting = services().pool, services().waiting_calls
    if not waiting.acquire(blocking=False):
        raise Busy
    try:
        return pool.submit(tasks.solve, setup, pool.time_budget, with_trace).outcome.result()
    finally:
        waiting.release()
