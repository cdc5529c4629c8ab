import pytest
from hypothesis import given
from hypothesis import strategies as st

from search.errors import BadInput, TooLarge
from search.problems.tiles.board import Board
from search.problems.tiles.reading import read_board
from tests.support.searches import cases, setup_of


@pytest.mark.parametrize("case", cases("boards.jsonl"), ids=lambda case: ascii(case["typed"]))
def test_boards_as_people_type_them(case):
    try:
        assert read_board(case["typed"]).text == case.get("board")
    except BadInput:
        assert "refuse" in case or case["ambiguous"]


@pytest.mark.parametrize(
    "typed",
    [
        "283 104 765",
        "283\n1_4\n765",
        "\ufeff2,8,3,\r\n1,0,4,\r\n7,6,5,\r\n",
        "2;8;3\n1;;4\n7;6;5",
        "| 2 | 8 | 3 |\n|---|---|---|\n| 1 |   | 4 |\n| 7 | 6 | 5 |",
        "┌───┬───┬───┐\n│ 2 │ 8 │ 3 │\n│ 1 │   │ 4 │\n│ 7 │ 6 │ 5 │\n└───┴───┴───┘",
        "array([[2., 8., 3.],\n [1., 0., 4.],\n [7., 6., 5.]])",
        "2\n8\n3\n1\n0\n4\n7\n6\n5",
        "```text\n2 8 3\n1 0 4\n7 6 5\n```",
        "2 8 3\n1 \x1b[32m0\x1b[0m 4\n7 6 5",
        "Homework,,\nDue 2025-03-01,,\n,,\n2,8,3\n1,0,4\n7,6,5",
        "2.000e+00 8.000e+00 3e+00\n1.000e+00 0.000e+00 4e+00\n7.000e+00 6.000e+00 5e+00",
        "3\n2 8 3 1 0 4 7 6 5",
        "02 08 03 01 00 04 07 06 05",
        "初始状态：2 8 3 1 空 4 7 6 5",
        "2 8 3 1 -1 4 7 6 5",
        "\t\t\t\n\t2\t8\t3\n\t1\t\t4\n\t7\t6\t5",
    ],
)
def test_more_ways_to_write_one_board(typed):
    assert read_board(typed) == Board(3, 3, (2, 8, 3, 1, 0, 4, 7, 6, 5))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2 31 8 47 6 5", "8 tiles and no blank"),
        ("1 2 3 4 5 6 7 8", "8 tiles and no blank"),
        ("123456770", "Tile 7 appears more than once, and tile 8 is missing"),
        ("(1, 0, 6, 8, 7, 5, 4, 2)", "8 cells, and tile 3 is missing"),
        ("1 2 3\n4 5\n6 7 8 0", "row 2 has 2 cells"),
        ("12345678a", "“a” is not a tile"),
        ("1 2 3 4 5 6 7 80 0", "no tile 80"),
        ("#DIV/0!,8,3\n1,0,4\n7,6,5", "“#div/0!” is not a tile"),
        ("n/a,8,3\n1,0,4\n7,6,5", "“n/a” is not a tile"),
        ("123405", "give the size"),
        ("0", "from 2×2 to 10×10"),
        (" ".join(map(str, range(121))), "not 11×11"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_board(typed)


def test_a_rectangle_takes_its_shape_from_the_size_or_the_goal():
    assert setup_of(start="123405", size="3x2").problem.start_board.rows == 3
    assert setup_of(start="123405", goal="123\n450").problem.start_board.rows == 2


def test_a_huge_text_is_refused_unread():
    with pytest.raises(TooLarge):
        read_board("1 " * 10**6)


@given(st.integers(2, 10), st.integers(2, 10), st.sampled_from([" ", ",", "\t", " | ", "-", ""]), st.data())
def test_any_board_reads_back_from_its_rows(rows, columns, gap, data):
    cells = tuple(data.draw(st.permutations(range(rows * columns))))
    gap = gap or ("" if len(cells) <= 9 else " ")
    lines = [gap.join(map(str, cells[first : first + columns])) for first in range(0, len(cells), columns)]
    board = Board(rows, columns, cells)
    assert read_board("\n".join(lines)) == read_board(board.text, (rows, columns)) == board


@given(st.text("0123456789 \n\t,;|_x-.[]#=/", max_size=30))
def test_any_text_gives_a_whole_board_or_a_refusal(text):
    try:
        board = read_board(text)
    except BadInput as refusal:
        assert "\n" not in str(refusal)
    else:
        assert sorted(board.cells) == list(range(board.rows * board.columns))
