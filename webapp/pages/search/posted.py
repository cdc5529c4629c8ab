"""Reads what the search page posts."""

from urllib.parse import parse_qsl

from flask import request

from search.given import read_whole
from search.options import LARGEST_COUNT
from search.setup import Setup
from webapp.views.view_state import ViewState
from webapp.web.query import read_setup, requested_frame, setup_options


def posted_setup() -> Setup:
    choices = request.form.get("choices")
    return read_setup([*setup_options(), *([("choices", choices)] if choices else [])])


def posted_view_state() -> ViewState:
    """The form's `place`, changed by its `to`. A change of step clears all but `show`."""
    change = dict(parse_qsl(request.form.get("to", ""), keep_blank_values=True))
    change |= {name: request.form[name] for name in ("step", "find") if request.form.get(name, "").strip()}
    if extras := request.form.getlist("show"):
        change["show"] = ".".join(extras)
    shown = dict(parse_qsl(request.form.get("place", "")))
    if "step" in change:
        shown = {"show": shown.get("show", "")}
    return ViewState.read(shown | change, requested_frame())


def furthest_step() -> int:
    """The furthest step that the page has shown."""
    return read_whole(request.values.get("reached", "0"), 0, LARGEST_COUNT)


def is_node_click() -> bool:
    return [name for name, _value in parse_qsl(request.form.get("to", ""))] == ["node"]
