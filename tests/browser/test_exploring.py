"""Selecting, panning, zooming and unfolding."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, centre, drag, expect_step, lies_within, search, states
from tests.support.student import HARDEST

S5 = "283014765"


def expect_selected(page, state, label):
    expect(page.locator(f".selected[data-state='{state}']")).to_have_count(2)
    expect(page.locator(".selected")).to_have_count(2)
    expect(page.locator("#board header b")).to_have_text(label)


def test_a_card_a_row_or_a_typed_board_selects_the_node_everywhere(visit):
    page = visit("/?step=3")
    page.locator("#n5").click()
    expect_selected(page, S5, "S5")
    page.locator("#closed [data-state='023184765']").click()
    expect_selected(page, "023184765", "S1")
    page.locator("#n3").press("Enter")
    expect_selected(page, "230184765", "S3")
    page.get_by_label("Find a state").fill("283/_14/765")
    page.keyboard.press("Enter")
    expect_selected(page, S5, "S5")
    button(page, "Current").click()
    expect(page.locator(".selected")).to_have_count(0)
    expect_step(page, 3)


def test_a_tap_selects_a_card(visit):
    page = visit("/?step=3", **PHONE)
    page.locator("#n5").tap()
    expect_selected(page, S5, "S5")


def test_the_tree_pans_zooms_and_fits_and_a_drag_selects_nothing(visit):
    page = visit("/?step=3")
    card = page.locator("#n2 .card")

    def wait_until(condition):
        page.wait_for_function(f"""() => {{
            const {{ x, width }} = document.querySelector('#n2 .card').getBoundingClientRect();
            return {condition};
        }}""")

    fitted, (x, y) = card.evaluate("card => card.getBoundingClientRect().toJSON()"), centre(card)
    drag(page, (x, y), (x + 80, y))
    wait_until(f"Math.abs(x - {fitted['x']} - 80) < 2")
    page.mouse.wheel(0, -300)
    wait_until(f"width > {fitted['width']} + 2")
    button(page, "Fit").click()
    wait_until(f"Math.abs(x - {fitted['x']}) < 1")
    button(page, "Zoom out").click()
    wait_until(f"width < {fitted['width']} - 2")
    assert "node=" not in page.url


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_the_current_node_stays_in_view_and_legible(visit, device):
    page = visit(search(HARDEST), **device)
    for step in range(1, 25):
        page.keyboard.press("n")
        expect_step(page, step)
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        card = page.locator(".current > .card")
        assert lies_within(card, page.locator("#viewport")), step
        assert card.bounding_box()["width"] >= 55


def test_a_marker_unfolds_what_it_hides(visit):
    page = visit(search(HARDEST, step=500))
    for marker in ("#above", ".fold[id^=f]"):
        before = states(page, "Search tree")
        page.locator(marker).first.locator("rect").click()
        expect(page.locator(".node")).not_to_have_count(len(before))
        assert set(states(page, "Search tree")) > set(before)


def test_a_click_on_the_overview_goes_there_and_escape_returns(visit):
    page = visit(search(HARDEST, step=500))
    page.get_by_role("img", name="Overview of the whole tree").click(position={"x": 45, "y": 2})
    expect(page.locator(".node.selected")).to_have_attribute("data-state", HARDEST["start"])
    expect(page.locator(".node.current")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator(".node.current")).to_be_visible()


def test_open_pages_on_and_closed_keeps_its_newest_row_in_view(visit):
    page = visit(search(HARDEST, step=500))
    rows = len(states(page, "OPEN"))
    page.get_by_role("region", name="OPEN", exact=True).get_by_label("Later rows").click()
    expect(page.locator("#open footer span")).to_contain_text(f"{rows + 1}–")
    page.keyboard.press("n")
    expect_step(page, 501)
    expect(page.locator("#closed .current")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#open .next")).to_be_in_viewport(ratio=0.9)


def test_a_student_chooses_the_nodes_and_is_compared_with_a_star(visit):
    source = "start S\ngoal G\nS -> A 1\nS -> B 2\nA -> G 9\nB -> G 1"
    page = visit(search(problem="graph", source=source, algorithm="choose"))
    for step, name in enumerate("SAG", 1):
        page.locator(f'#open [data-state="{name}"] button').click()
        expect_step(page, step)
    expect(page.locator("#story")).to_contain_text("Solved at cost 10.")
    expect(page.locator("#story")).to_contain_text("A*'s path costs 3.")
    button(page, "Back").click()
    expect_step(page, 2)
    page.locator('#drawing [data-state="B"]').click()
    expect_step(page, 3)
    assert states(visit(page.url), "CLOSED") == ["S", "A", "B"]
