"""The help page: how to read the screen, the keys, and the table of options."""

from flask import Blueprint

from search.options import OPTIONS
from webapp.security import session_id
from webapp.templating import render
from webapp.views.problems import drawing_class
from webapp.views.recent import recent_runs

blueprint = Blueprint("reference", __name__)


@blueprint.get("/help")
def show() -> str:
    return render(
        "help.html",
        options=OPTIONS.values(),
        drawings={"tiles": drawing_class("tiles")},
        recent=recent_runs(session_id()),
    )
