"""No link or form, however wrong, gives a 500."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search.options import OPTIONS
from tests.webapp.student import HTMX, Student, query
from webapp.place import NAMES, SEEKS

numbers = st.sampled_from(["0", "1", "2", "3", "7", "40", "999999999999"])
junk = st.text(max_size=12) | st.sampled_from(["-1", "1e9", "9" * 30, "²", "\x00", "%", "1.2.3", "none"])
boards = st.sampled_from(["203184765", "867254301", "123456780", "2130", "1 2\n3 4\n0 5"])
heuristics = st.sampled_from(["zero", "nilsson", "gaschnig", "linear-conflict", "misplaced-blank"])

# Mostly valid, so that a request gets past the first check.
setups = st.fixed_dictionaries(
    {"start": boards, "node-limit": st.sampled_from(["1", "9", "120"])},
    optional={
        **{
            name: st.sampled_from(list(OPTIONS[name].choices))
            for name in ("algorithm", "ties", "repeats", "goal-test")
        },
        "goal": st.sampled_from(["spiral", "blank-first"]),
        "heuristic": heuristics,
        "depth-limit": numbers,
        "search-anyway": st.just("yes"),
    },
)
pairs = st.tuples(numbers, numbers).map(".".join)
places = st.fixed_dictionaries(
    {"step": numbers | st.just("end")},
    optional=dict.fromkeys(NAMES[1:], numbers)
    | {"seek": st.sampled_from(SEEKS), "find": boards, "spot": pairs, "unfold": pairs},
)
_FORM_NAMES = ["lang", "to", "place", "reached", "cancel", "base", "rows", "goal-shown", "trace"]
spoilers = st.dictionaries(
    st.sampled_from([*sorted(OPTIONS.keys() - {"node-limit"}), *NAMES, *_FORM_NAMES]),
    junk | numbers,
    max_size=1,
)
edits = st.fixed_dictionaries(
    {"edit": st.sampled_from(["preview", "resize", "shuffle", "near", "spiral", "ordered"])},
    optional={
        "rows": numbers,
        "columns": numbers,
        "goal": boards,
        "pick-start": st.lists(numbers, max_size=3),
    },
)


@pytest.fixture(scope="module")
def visitor(shared_app):
    return Student(shared_app)


@settings(max_examples=150)
@given(setups, places, spoilers)
def test_no_link_or_press_gives_a_500(visitor, setup, place, spoiler):
    assert visitor.client.get("/search?" + query(setup | place | spoiler)).status_code in (200, 400)
    assert visitor.send(setup, **{"to": query(place)} | spoiler).status_code in (200, 400)


@settings(max_examples=100)
@given(setups, edits, spoilers)
def test_no_form_or_api_call_gives_a_500(visitor, setup, edit, spoiler):
    assert visitor.post("/setup", setup | edit | spoiler, HTMX).status_code in (200, 400)
    assert visitor.post("/setup", setup | spoiler).status_code in (303, 400)
    assert visitor.client.post("/api/solve", data=setup | spoiler).status_code in (200, 400)
