"""The tree's window accounts for every node, and its layout never overlaps."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.searches import solve
from tests.support.student import HARDEST, number_in, options_in

trees = st.recursive(
    st.builds(Item, st.just(0), st.builds(list)),
    lambda children: st.builds(Item, st.just(0), st.lists(children, max_size=4)),
    max_leaves=40,
)


def nodes_shown_or_counted(page):
    hidden = sum(number_in(fold.text) for fold in page.all(".fold:not(#above)"))
    above = sum(number_in(part) for part in page.text("#above").split("·") if part)
    return len(page.all(".node")) + hidden + above


@given(trees)
def test_a_tidy_tree_keeps_its_order_never_overlaps_and_centres_each_parent(top):
    arrange([top])
    rows = {}
    for item in top.walk():
        rows.setdefault(item.row, []).append(item.column)
        if item.children:
            assert item.column == (item.children[0].column + item.children[-1].column) / 2
    assert all(right - left >= 1 for row in rows.values() for left, right in pairwise(row))


@pytest.mark.parametrize("step", [0, 7, 30, 400])
@pytest.mark.parametrize(
    "changes",
    [{}, {"algorithm": "bfs", "repeats": "allow"}, {"algorithm": "dfs"}, {"algorithm": "weighted"}],
    ids=str,
)
def test_cards_and_markers_add_up_to_every_node_however_much_is_unfolded(student, changes, step):
    page = student.open(HARDEST | changes, step=step)
    total = number_in(page.figures["generated"])
    assert nodes_shown_or_counted(page) == total
    for which in (0, -1, 0):
        if folds := page.all(".fold[data-to]"):
            drawn = set(page.states(".node")), len(page.all(".node"))
            page = student.press(HARDEST | changes, place=f"step={step}", to=folds[which]["data-to"])
            assert set(page.states(".node")) >= drawn[0] and len(page.all(".node")) > drawn[1]
            assert nodes_shown_or_counted(page) == total


@pytest.mark.parametrize("step", [50, 51, 300])
def test_the_window_holds_the_current_nodes_parent_siblings_and_children(student, step):
    page, nodes = student.open(HARDEST, step=step), solve(HARDEST, node_limit=1000)["nodes"]
    current = int(page.attribute(".node.current", "data-node"))
    parent = nodes[current]["parent"]
    family = {parent} | {index for index, node in enumerate(nodes) if node["parent"] in (parent, current)}
    assert family <= {int(card["data-node"]) for card in page.all(".node")}


@pytest.mark.parametrize(("along", "end"), [(0, 0), (1000, -1)])
def test_a_spot_on_the_overview_goes_to_that_place_on_that_level(student, along, end):
    options = HARDEST | {"algorithm": "bfs"}
    level = [index for index, node in enumerate(solve(options, node_limit=200)["nodes"]) if node["g"] == 4]
    page = student.press(options, place="step=100", to=f"spot=4.{along}")
    assert options_in(page.link)["node"] == page.attribute(".node.selected", "data-node") == str(level[end])
