"""Setups to and from the query of a link."""

from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from flask import g, request

from search.given import Pairs
from search.setup import Setup
from webapp.place import NAMES, Place
from webapp.services import services

# Chat apps and mail tools add these to links that pass through them.
_TRACKERS = ("utm_", "fbclid", "gclid", "isappinstalled")


def encode(pairs: Iterable[tuple[str, str]]) -> str:
    return urlencode(list(pairs), safe=",")


@lru_cache(maxsize=1024)
def query_of(setup: Setup) -> str:
    return encode(setup.options)


def link(setup: Setup, place: Place | None = None, page: str = "search") -> str:
    return own(page, query_of(setup), place.query if place else "")


def own(page: str, *queries: str) -> str:
    """The address of one of our pages. It keeps a language that the reader's link named."""
    language = f"lang={g.linked_language}" if g.get("linked_language") else ""
    query = "&".join(filter(None, [*queries, language]))
    return f"{request.script_root}/{page}" + (f"?{query}" if query else "")


def in_language(code: str) -> str:
    """This page in another language."""
    return "?" + encode(
        [*(pair for pair in request.args.items(multi=True) if pair[0] != "lang"), ("lang", code)]
    )


def linked_options() -> Pairs:
    """The options in the request's query that describe a setup."""
    return tuple(
        (name, value)
        for name, value in request.args.items(multi=True)
        if name not in NAMES and name != "lang" and not name.startswith(_TRACKERS)
    )


def read_setup(pairs: Iterable[tuple[str, str]]) -> Setup:
    return _read_setup(tuple(pairs), services().settings.node_cap)


def stored_setup(query: str) -> Setup:
    return read_setup(parse_qsl(query))


_read_setup = lru_cache(maxsize=1024)(Setup)
