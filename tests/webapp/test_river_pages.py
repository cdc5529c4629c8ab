"""The river crossing on the search page and in its editor."""

import pytest

from tests.support.student import HTMX, Page

RIVER = {"problem": "river", "pairs": 3, "boat": 2}


def test_the_board_shows_who_is_where_and_who_has_just_crossed(student):
    page = student.open(RIVER, step=1, find="2,2,0")
    assert page.states("#open li") == ["3,1,0", "2,2,0", "3,2,0"]
    assert page.attribute("#river", "aria-label") == (
        "First bank: missionaries 2, cannibals 2. Far bank: missionaries 1, cannibals 1. "
        "The boat is at the far bank."
    )
    assert [person["id"] for person in page.all(".arrived")] == ["person-m2", "person-c2"]
    assert page.text("#boat") == "1M 1C"
    assert "2 + 2 − 2×0 = 4" in page.text(".why")
    assert not page.all("#board [data-state]")


@pytest.mark.parametrize("pairs", [1, 5, 6, 15, 16, 1000])
def test_everyone_is_drawn_or_counted(student, pairs):
    people = student.open(RIVER, pairs=pairs, boat=4, step=2).all(".person")
    counts = [int(crowd.text[1:]) if (crowd := person.select_one(".crowd")) else 1 for person in people]
    assert sum(counts) == 2 * pairs
    assert len({person["transform"] for person in people}) == len(people)


@pytest.mark.parametrize(
    ("fields", "pairs", "said"),
    [
        ({"edit": "more-pairs"}, "4", "no way across"),
        ({"edit": "fewer-pairs", "pairs": "1"}, "1", "can get across"),
        ({"edit": "more-pairs", "pairs": "many"}, "many", "from 1 to 1,000"),
    ],
)
def test_the_editor_counts_up_and_down_and_keeps_what_was_typed(student, fields, pairs, said):
    page = Page(student.post("/setup", RIVER | fields, HTMX))
    assert page.attribute("#option-pairs", "value") == pairs
    assert said in page.text("#solvable, .error")
