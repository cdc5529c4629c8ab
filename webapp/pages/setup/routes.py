"""The setup page, and every form that changes the setup."""

from contextlib import suppress
from random import randrange
from urllib.parse import parse_qsl

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from search.errors import BadInput, TooLarge, blaming
from search.given import Pairs, decode
from search.options import OPTIONS
from webapp.services import services
from webapp.storage.database import UNAVAILABLE
from webapp.storage.runs import Run
from webapp.views.examples import with_example
from webapp.views.language import _
from webapp.views.templating import render
from webapp.views.view_state import ViewState
from webapp.web.errors import NO_DATABASE, expired
from webapp.web.recent_runs import recent_runs
from webapp.web.session import csrf_ok, session_id
from webapp.web.setup_form import SetupForm
from webapp.web.urls import (
    MAX_LINK_SOURCE,
    encode,
    page_url,
    read_setup,
    run_query,
    setup_options,
    setup_query,
    setup_url,
    store_draft,
)

blueprint = Blueprint("setup", __name__)

_ASKING_PAGES = ("compare", "heuristics", "by-hand", "practice")


@blueprint.get("/setup")
def show() -> ResponseReturnValue:
    options = setup_options("then")
    try:
        options = with_example(options)
        return _page(SetupForm.of(read_setup(options), _then()).spread())
    except BadInput as refusal:
        return refuse_link(options, refusal)


@blueprint.post("/setup")
def submit() -> ResponseReturnValue:
    """Carries out an edit and shows the form again, or starts a new run."""
    fields = dict(parse_qsl(request.form.get("base", "")))
    fields |= {name: request.form.getlist(name)[-1] for name in (*OPTIONS, "formula") if name in request.form}
    form = SetupForm(_with_text(fields), _then())
    from_htmx = "HX-Request" in request.headers
    try:
        if (upload := request.files.get("file")) is not None and upload.filename:
            with blaming(form.editor.file_option):
                form.editor.load(decode(upload.read()), upload.filename)
        form.editor.edit(request.form)
        if from_htmx or "edit" in request.form:
            return render("setup/form.html", form=form.checked()) if from_htmx else _page(form.checked())
        setup, genuine = read_setup(form.options()), csrf_ok()
        if genuine:
            store_draft(setup, session_id())
    except UNAVAILABLE:
        form.refusal = BadInput(NO_DATABASE)
        return render("setup/form.html" if from_htmx else "setup/page.html", form=form, lead=""), 503
    except BadInput as refusal:
        form.refusal = refusal
        return render("setup/form.html", form=form) if from_htmx else _page(form), _status(refusal)
    if genuine and "shuffle" in request.form:
        wanted = encode([("distance", request.form.get("distance", "")), ("seed", str(randrange(10**6)))])
        return redirect(page_url("shuffle", setup_query(setup), wanted), 303)
    if genuine and form.then != "search":
        return redirect(setup_url(setup, page=form.then), 303)
    if not genuine and len(setup_url(setup)) > MAX_LINK_SOURCE:
        # No link can carry it onwards, but the form can.
        form.refusal = BadInput("Your session had expired. Nothing is lost: start the search again.")
        return _page(form), 403
    if not genuine:
        return expired(setup_url(setup, ViewState(0)))
    services().runs.save(session_id(), Run(run_query(setup), 0, 0))
    return redirect(setup_url(setup, ViewState(0)), 303)


def refuse_link(options: Pairs, refusal: BadInput, lead: str | None = None) -> ResponseReturnValue:
    """A link that cannot be opened becomes the form, with its values kept and the cause shown."""
    form = SetupForm(
        _with_text({name: value for name, value in options if name in OPTIONS}),
        request.blueprint if request.blueprint in _ASKING_PAGES else _then(),
    )
    form.refusal = refusal
    page = _page(form, _("This link cannot be opened as it stands.") if lead is None else lead)
    return page, _status(refusal)


def _then() -> str:
    """The page that asked for a problem."""
    return page if (page := request.values.get("then", "")) in _ASKING_PAGES else "search"


def _with_text(fields: dict[str, str]) -> dict[str, str]:
    """Editors work on text. An id that cannot be resolved stays, for `read_setup` to refuse."""
    if fields.get("source", "").strip():
        fields.pop("source-id", None)
    with suppress(BadInput):
        return dict(services().sources.resolved(tuple(fields.items())))
    return fields


def _page(form: SetupForm, lead: str = "") -> str:
    return render("setup/page.html", form=form, lead=lead, recent=recent_runs(session_id()))


def _status(refusal: BadInput) -> int:
    return 413 if isinstance(refusal, TooLarge) else 400
