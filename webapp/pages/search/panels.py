"""The search page's markup. A class on one link asks for the same parts, so those are kept."""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache
from markupsafe import Markup

from search.setup import Setup
from webapp.loading.steps import LoadedView, Progress
from webapp.loading.verdicts import heuristic_check, true_costs_of
from webapp.views.language import language
from webapp.views.screen import Screen
from webapp.views.templating import render
from webapp.web.session import csrf_token
from webapp.web.setup_form import SetupForm
from webapp.web.urls import page_url, query_of

_TOKEN = Markup("<token>")  # no user's text can look like this, once escaped
_LONGEST_QUERY = 10_000

_kept: LRUCache[Hashable, list[str]] = LRUCache(10_000_000, getsizeof=lambda parts: sum(map(len, parts)))
_lock = threading.Lock()


def panels(
    loaded: LoadedView, reached: int, hide_next: bool = False, progress: Progress | None = None
) -> Markup:
    """All that a step changes."""
    snapshot = loaded.snapshot

    def draw() -> tuple[str, bool]:
        screen = Screen(loaded, reached, progress, hide_next)
        is_final = not (snapshot.ended or progress or screen.board.get("unfinished"))
        return render("search/lab.html", screen=screen, token=_TOKEN), is_final

    known = snapshot.status, min(reached, snapshot.timeline.last_step), true_costs_of(snapshot.setup) is None
    return _shared(
        snapshot.setup, (loaded.view_state, loaded.notice, reached, hide_next, progress, known), draw
    )


def setup_bar(setup: Setup, keeping: bool, hosting: bool, following: str | None) -> Markup:
    check = heuristic_check(setup)

    def draw() -> tuple[str, bool]:
        flags = {"keeping": keeping, "hosting": hosting, "following": following}
        markup = render("search/setup_bar.html", form=SetupForm.of(setup), check=check, token=_TOKEN, **flags)
        return markup, not check.pending

    return _shared(setup, (keeping, hosting, following), draw)


def _shared(setup: Setup, details: Hashable, draw: Callable[[], tuple[str, bool]]) -> Markup:
    """`draw` gives the markup, and whether it would come out the same again."""
    key = query_of(setup), details, language(), page_url("")
    with _lock:
        parts = _kept.get(key)
    if parts is None:
        markup, is_final = draw()
        parts = str.split(markup, _TOKEN)
        if is_final and len(key[0]) < _LONGEST_QUERY:
            with _lock:
                _kept[key] = parts
    return Markup(csrf_token().join(parts))
