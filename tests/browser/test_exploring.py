"""Selecting a node, paging the lists, and choosing nodes by hand."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, button, expect_step, search, states
from tests.support.student import HARDEST

S5 = "283014765"


def expect_selected(page, state, label):
    expect(page.locator(f".selected[data-state='{state}']")).to_have_count(2)
    expect(page.locator(".selected[data-state]")).to_have_count(2)
    expect(page.locator("#board header b")).to_have_text(label)


def test_a_card_a_row_or_a_typed_board_selects_the_node_everywhere(visit):
    page = visit("/?step=3&show=find")
    page.locator(f".node[data-state='{S5}']").click()
    expect_selected(page, S5, "S5")
    page.locator("#closed [data-state='023184765']").click()
    expect_selected(page, "023184765", "S1")
    page.locator("#open [data-state='230184765'] button").press("Enter")
    expect_selected(page, "230184765", "S3")
    page.get_by_role("textbox", name="Find a state").fill("283/_14/765")
    page.keyboard.press("Enter")
    expect_selected(page, S5, "S5")
    button(page, "Current").click()
    expect(page.locator(".selected")).to_have_count(0)
    expect_step(page, 3)


def test_a_tap_selects_a_card(visit):
    page = visit("/?step=3", **PHONE)
    page.locator(f".node[data-state='{S5}']").tap()
    expect_selected(page, S5, "S5")


def test_open_pages_on_and_closed_keeps_its_newest_row_in_view(visit):
    page = visit(search(HARDEST, step=500))
    rows = len(states(page, "OPEN"))
    page.get_by_role("region", name="OPEN", exact=True).get_by_label("Later rows").click()
    expect(page.locator("#open footer span")).to_contain_text(f"{rows + 1}–")
    page.keyboard.press("n")
    expect_step(page, 501)
    expect(page.locator("#closed .current[data-state]")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#open .next[data-state]")).to_be_in_viewport(ratio=0.9)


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
    page.locator('#tree .node[data-state="B"]').click()
    expect_step(page, 3)
    assert states(visit(page.url), "CLOSED") == ["S", "A", "B"]
