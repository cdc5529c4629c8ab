"""The search page's panels as markup.

A class on one link asks for the same ones, so they are kept briefly.
"""

import threading
from collections.abc import Hashable

from cachetools import LRUCache
from markupsafe import Markup

from webapp.evidence import true_costs_of
from webapp.languages import language
from webapp.links import own, query_of
from webapp.security import csrf_token
from webapp.stepping import Arrival
from webapp.templating import render
from webapp.views.screen import Screen

_TOKEN = Markup("<token>")  # no user's text can look like this, once escaped

_kept: LRUCache[Hashable, tuple[str, str]] = LRUCache(
    10_000_000, getsizeof=lambda parts: sum(map(len, parts))
)
_lock = threading.Lock()


def panels(arrival: Arrival, reached: int, veiled: bool) -> str:
    moment = arrival.moment
    # Everything that the panels depend on, beside the session's token.
    searched = query_of(moment.setup), moment.status, min(reached, moment.timeline.last_step)
    key = (
        searched,
        arrival.place,
        arrival.notice,
        reached,
        veiled,
        language(),
        own(""),
        true_costs_of(moment.setup) is None,
    )
    with _lock:
        parts = _kept.get(key)
    if parts is None:
        screen = Screen(arrival, reached, veiled=veiled)
        before, _, after = str.partition(render("search/lab.html", screen=screen, token=_TOKEN), _TOKEN)
        parts = before, after
        if not (moment.ended or screen.board.get("unfinished")) and len(searched[0]) < 10_000:
            with _lock:
                _kept[key] = parts
    return csrf_token().join(parts)
