"""Painting a map and exploring it, by mouse, touch and keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, drag, expect_step, search
from tests.support.student import query

EMPTY = {"problem": "grid", "source": "....\n....\n....", "diagonal": "none"}
EDITOR = "/setup?" + query(EMPTY)
LARGE = {"problem": "grid", "source": "\n".join(["." * 52] * 52), "goal": "30,9"}


def cell(page, selector, x, y, columns=4):
    box = page.locator(selector).first.bounding_box()
    side = box["width"] / columns
    return box["x"] + (x + 0.5) * side, box["y"] + (y + 0.5) * side


def expect_map(page, rows):
    """The server has read the painted map back."""
    expect(page.locator("#map-data")).to_have_attribute("data-rows", rows.replace("/", "\n"))


def test_a_map_painted_with_the_mouse_is_the_one_searched(visit):
    page = visit(EDITOR)
    drag(page, cell(page, "canvas", 1, 0), cell(page, "canvas", 1, 2))
    expect_map(page, ".#../.#../.#..")
    button(page, "Cost").click()
    page.mouse.click(*cell(page, "canvas", 1, 2))
    drag(page, cell(page, "canvas", 3, 2), cell(page, "canvas", 3, 0))
    expect(page.locator("#map-data")).to_have_attribute("data-goal", "3,0")
    expect_map(page, ".#../.#../.5..")
    button(page, "Start the search").click()
    button(page, "Run to end").click()
    expect(page.locator(".outcome")).to_contain_text("Solved at cost 11.")


def test_the_keyboard_paints_moves_the_ends_and_undoes(visit):
    page = visit(EDITOR)
    page.get_by_role("application", name="Map").focus()
    for key in ("Space", "ArrowRight", "Space", "Shift+ArrowDown", "ArrowRight", "7", "ArrowRight", "s"):
        page.keyboard.press(key)
    expect(page.locator("#paint-cursor")).to_have_text("(3,1) Start")
    expect_map(page, ".#../.#7./....")
    for _ in range(2):
        page.keyboard.press("Control+z")
    expect_map(page, ".#../.#../....")
    expect(page.locator("#option-start")).to_have_value("0,0")


def test_a_finger_paints_and_a_second_tap_erases(visit):
    page = visit(EDITOR, **PHONE)
    for rows in ("..../..#./....", "..../..../...."):
        page.touchscreen.tap(*cell(page, "canvas", 2, 1))
        expect_map(page, rows)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_zoomed_map_is_painted_where_it_is_scrolled_to(visit):
    page = visit("/setup?" + query(LARGE))
    for _ in range(2):
        button(page, "Zoom in").click()
    page.mouse.click(*cell(page, "#easel > div", 27, 25, columns=52))
    expect_map(page, "/".join("." * 27 + ".#"[y == 25] + "." * 24 for y in range(52)))


def test_enter_in_a_size_resizes_the_map(visit):
    page = visit(EDITOR)
    page.get_by_label("Width", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect_map(page, "../../..")


def test_clicking_a_cell_selects_its_node(visit):
    page = visit(search(EMPTY, step=3))
    page.mouse.click(*cell(page, ".floor", 2, 0))
    expect(page.locator("#board header p")).to_have_text("(2,0) on OPEN")
    expect(page.locator("#open .selected")).to_have_attribute("data-state", "2,0")


def test_a_large_map_keeps_the_chosen_view_and_loads_each_steps_picture(visit):
    page = visit(search(LARGE, step=5))
    expect(page.locator("#map-near")).to_be_visible()
    page.get_by_text("Whole map").click()
    with page.expect_response(
        lambda response: "/picture" in response.url and "step=6" in response.url
    ) as picture:
        page.keyboard.press("ArrowRight")
    expect_step(page, 6)
    assert picture.value.headers["content-type"] == "image/png"
    expect(page.locator("#map-near")).to_be_hidden()


@pytest.mark.parametrize("address", [EDITOR, search(LARGE, step=9)], ids=["editor", "search"])
def test_the_pages_pass_the_accessibility_checks(visit, address):
    results = Axe().run(visit(address))
    assert results.violations_count == 0, results.generate_report()
