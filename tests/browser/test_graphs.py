import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, centre, drag, expect_step, lies_within, search, states
from tests.support.problems import lattice
from webapp.views.problems.graph.examples import EXAMPLES

ROMANIA = next(each.options for each in EXAMPLES if "Arad" in each.options["source"])


def vertex(page, name):
    return page.locator(f'.vertex[aria-label^="{name},"]')


def expect_text(page, part):
    expect(page.locator("[name=source]")).to_have_value(re.compile(part))


def retype(page, shown, value):
    field = page.locator("[name=value]")
    expect(field).to_have_value(shown)
    expect(field).to_be_focused()
    page.keyboard.type(value)


def test_a_lecturer_enters_an_exam_graph(visit):
    page = visit("/setup?problem=graph")
    page.fill("[name=source]", "S -> A 1\nS -> B 4\nA -> B 1\nB -> G 9")
    for name, role in (("S", "Start"), ("G", "Goal")):
        vertex(page, name).click()
        expect(page.locator("[name=picked]")).to_have_value("n" + name)
        button(page, role).click()
        expect_text(page, f"{role.lower()} {name}")
    page.locator("#cost-3").click()
    retype(page, "9", "5")
    vertex(page, "A").click()  # at once: the typed cost must not be lost
    retype(page, "0", "6\n")
    expect(page.locator("#judgement")).to_contain_text("admissible, but not consistent")
    button(page, "Start the search").click()
    button(page, "Run to end").click()
    expect_step(page, 5)
    expect(page.locator(".outcome")).to_contain_text("cost 7")


def test_the_picture_is_edited_by_keyboard(visit):
    page = visit("/setup?problem=graph")
    button(page, "New graph").click()
    vertex(page, "S").press("Enter")
    retype(page, "0", "1\n")
    expect_text(page, "h S 1")
    expect(vertex(page, "S")).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect_text(page, "at S")
    page.get_by_label("Edge to…").press_sequentially("B\n")
    retype(page, "1", "3\n")
    expect_text(page, "S -> B 3")


def test_a_dragged_node_stays_where_it_is_dropped(visit):
    page = visit("/setup?problem=graph")
    x, y = centre(vertex(page, "Fagaras"))
    drag(page, (x, y), (x + 30, y - 40))
    expect(page.locator("[name=source]")).not_to_have_value(ROMANIA["source"])
    assert centre(vertex(page, "Fagaras")) == pytest.approx((x + 30, y - 40), abs=4)


def test_a_finger_picks_and_drags(visit):
    page = visit("/setup?problem=graph", **PHONE)
    vertex(page, "Sibiu").tap()
    retype(page, "253", "250")
    expect_text(page, "h Sibiu 250")
    x, y = centre(vertex(page, "Fagaras"))
    screen = page.context.new_cdp_session(page)
    for kind, rise in (("touchStart", 0), ("touchMove", 16), ("touchMove", 30), ("touchEnd", None)):
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect_text(page, r"at Fagaras \d+ \d\d\n")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_editor_works_without_javascript(visit):
    page = visit("/setup?problem=graph", java_script_enabled=False)
    page.select_option("#pick", "nSibiu")
    button(page, "Update the preview").click()
    button(page, "Start").click()
    page.fill("[name=value]", "7")
    button(page, "Start the search").click()
    expect(vertex(page, "Sibiu")).to_have_attribute("aria-label", "Sibiu, Start, h 7, on OPEN")


def test_a_click_on_the_board_shows_that_node(visit):
    page = visit(search(ROMANIA, step=3))
    assert all(lies_within(each, page.locator("#graph")) for each in page.locator(".vertex").all())
    vertex(page, "Craiova").click()
    expect(page.locator("#board .sum")).to_contain_text("366 + 160 = 526")
    width = page.locator("#graph").bounding_box()["width"]
    page.locator("#enlarge").click()
    assert page.locator("#graph").bounding_box()["width"] > 1.5 * width


def test_a_large_graphs_map_arrives_by_itself_and_takes_clicks(visit):
    page = visit("/setup?problem=graph")
    page.fill("[name=source]", lattice(12, 21))
    button(page, "Start the search").click()
    expect(page.locator("#board #atlas")).to_be_visible()
    for _ in range(3):
        button(page, "Expand next node").click()
    expect_step(page, 3)
    x, y = map(int, re.findall(r"\d+", page.locator("#rings").get_attribute("d"))[:2])
    spot = page.evaluate(
        "([x, y]) => new DOMPoint(x, y).matrixTransform(atlas.getScreenCTM()).toJSON()", [x, y]
    )
    page.mouse.click(spot["x"], spot["y"])
    expect(page.locator("#board header")).to_contain_text("on OPEN")
    assert page.locator("#board header b").inner_text().rstrip("₂") in states(page, "OPEN")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_board_and_the_editor_are_accessible(visit, scheme):
    board = visit(search(ROMANIA, step=3), color_scheme=scheme)
    editor = visit("/setup?problem=graph", color_scheme=scheme)
    vertex(editor, "Arad").click()
    expect(button(editor, "Goal")).to_be_visible()
    for page in (board, editor):
        assert [each["id"] for each in Axe().run(page).response["violations"]] == []
