"""Setups to and from the query of a link. A link carries a small problem, and names a large one."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

from flask import g, request

from search.formulas.reading import with_plus
from search.given import Pairs
from search.options import OPTIONS
from search.setup import Setup
from webapp.services import services
from webapp.storage.rooms import read_code
from webapp.storage.runs import without_choices
from webapp.storage.sources import Source, named_id
from webapp.views.view_state import NAMES, ViewState

MAX_LINK_SOURCE = 3000  # characters of an encoded source; proxies and chat apps refuse much longer links

STICKY_PARAMS = ("lang", "room")  # the options of every page

# Chat apps and mail tools add these to links that pass through them.
_TRACKERS = ("utm_", "fbclid", "gclid", "isappinstalled")


class _Written(NamedTuple):
    large: Source | None
    options: Pairs  # with a large source's id in place of its text
    query: str


# Worked out once for as long as the setup lives, which the caches of setups and timelines bound.
_written: WeakKeyDictionary[Setup, _Written] = WeakKeyDictionary()


def encode(pairs: Iterable[tuple[str, str]]) -> str:
    return urlencode(list(pairs), safe=",@:/*")


def large_source(setup: Setup) -> Source | None:
    """The problem's text, if it is too long for a link."""
    return _write(setup).large


def run_query(setup: Setup) -> str:
    """The setup as its run is filed: always short, whether or not its source is stored yet."""
    return _write(setup).query


def options_of(setup: Setup) -> Pairs:
    """The shortest options that give this setup here and now."""
    large, options, _ = _write(setup)
    if large is None or services().sources.retention(large.id):
        return options
    # Only a POST stores it. Until then, it is written the way it came.
    return _replacing_source(setup, g.get("stand_ins", {}).get(large.id, (("source", large.text),)))


def query_of(setup: Setup) -> str:
    options, written = options_of(setup), _write(setup)
    return written.query if options is written.options else encode(options)


def setup_url(setup: Setup, view_state: ViewState | None = None, page: str = "search") -> str:
    return page_url(page, query_of(setup), view_state.query if view_state else "")


def setup_query(setup: Setup) -> str:
    """The setup as a link to another page carries it."""
    return without_choices(query_of(setup))


def step_url(setup: Setup) -> str:
    """Where the search page posts. Choices travel in a field, because each one adds to them."""
    return page_url("search", setup_query(setup))


def sticky_params() -> list[tuple[str, str]]:
    """What goes with a reader from page to page: a language that their link named, and their room."""
    found = {"lang": g.get("linked_language"), "room": read_code(request.args.get("room", ""))}
    return [(name, value) for name, value in found.items() if value]


def page_url(page: str, *queries: str) -> str:
    """The address of one of our pages."""
    if "kept" not in g:
        g.kept, g.root = encode(sticky_params()), request.script_root
    query = "&".join(filter(None, [*queries, g.kept]))
    return f"{g.root}/{page}" + (f"?{query}" if query else "")


def public_url(address: str) -> str:
    """One of our addresses as other people can open it."""
    return (services().settings.origin or request.host_url[:-1]) + re.sub(r"[?&]room=\w+$", "", address)


def is_loopback_only() -> bool:
    """Whether a shared link would work on this computer only."""
    return bool(re.match(r"\w+://(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)(:|$)", public_url("")))


def language_url(code: str) -> str:
    """This page in another language."""
    return "?" + encode(
        [*(pair for pair in request.args.items(multi=True) if pair[0] != "lang"), ("lang", code)]
    )


def query_pairs() -> Pairs:
    """The request's query, with the plus signs that a formula lost on its way."""
    return tuple(
        (name, with_plus(value) if name.endswith(("heuristic", "against")) else value)
        for name, value in request.args.items(multi=True)
        if not name.startswith(_TRACKERS)
    )


def setup_options(*others: str) -> Pairs:
    """The options in the request's query that describe a setup. `others` are the page's own."""
    return tuple(pair for pair in query_pairs() if pair[0] not in (*NAMES, *STICKY_PARAMS, *others))


def read_setup(pairs: Iterable[tuple[str, str]]) -> Setup:
    """Raises BadInput."""
    pairs = tuple(pairs)
    setup = services().setups.read(pairs)
    if (given_id := named_id(pairs)) and (large := large_source(setup)) and large.id != given_id:
        # An option such as a graph's `start` has been folded into the text, which is thus a new one.
        spelled = dict(setup.options)
        folded = tuple(pair for pair in pairs if pair[0] not in spelled and OPTIONS[pair[0]].problems)
        g.setdefault("stand_ins", {})[large.id] = folded
    return setup


def store_draft(setup: Setup, session: str) -> None:
    """Store a large source, so that links can name it."""
    large, options, _ = _write(setup)
    if large:
        services().sources.draft(large, session)
        services().setups.remember(options, setup)


def _write(setup: Setup) -> _Written:
    if written := _written.get(setup):
        return written
    text, large, options = setup.source, None, setup.options
    if len(text) > MAX_LINK_SOURCE or len(encode([("source", text)])) > MAX_LINK_SOURCE:
        large = Source.of(setup.kind, text)
        options = _replacing_source(setup, (("source-id", large.id),))
    return _written.setdefault(setup, _Written(large, options, encode(options)))


def _replacing_source(setup: Setup, replacement: Pairs) -> Pairs:
    return tuple(each for pair in setup.options for each in (replacement if pair[0] == "source" else [pair]))
