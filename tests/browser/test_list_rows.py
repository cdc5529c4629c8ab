"""The rows of OPEN and CLOSED, and the text of the board, as a browser lays them out."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import search
from tests.support.student import HARDEST

LONG = "WWW Memorial Museum of Modern Warfare"
LONG_NAMES = {
    "problem": "graph",
    "source": f'start S\ngoal G\nS -> "{LONG} 1"\nS -> "{LONG} 2"\n"{LONG} 2" -> G\nh "{LONG} 1" 123456789',
}
LONG_NUMBERS = {"problem": "grid", "source": "....\n....", "heuristic": "1234567 * dx"}


@pytest.mark.parametrize("name", ["open", "closed"])
def test_a_row_selected_by_keyboard_keeps_the_focus(visit, name):
    page = visit(search(HARDEST, step=40))
    row = page.locator(f"#{name} [data-state]").nth(2)
    state = row.get_attribute("data-state")
    row.get_by_role("button").press("Enter")
    expect(page.locator(f"#{name} .selected")).to_have_attribute("data-state", state)
    expect(page.locator(f"#{name} .selected button")).to_be_focused()
    expect(page.locator(f"#{name} .selected")).to_be_in_viewport(ratio=0.9)


def test_a_long_name_is_not_cut(visit):
    page = visit(search(LONG_NAMES, step=1))
    name = page.locator("#open [data-state] b").last
    expect(name).to_have_text(f"{LONG} 1")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_text_stays_inside_a_graphs_nodes(visit):
    page = visit(search(LONG_NAMES, step=1))
    spare = page.locator(".vertex > text").evaluate_all(
        "texts => texts.map(text => text.parentNode.firstChild.getBBox().width - text.getBBox().width)"
    )
    assert min(spare) > 0


def test_text_stays_inside_a_grids_cells(visit):
    page = visit(search(LONG_NUMBERS, step=1))
    widths = page.locator(".numbers text").evaluate_all("texts => texts.map(text => text.getBBox().width)")
    assert max(widths) < 42
