"""Marking a class's boards from a script."""

import json

import pytest

from tests.support.searches import solve

BOARDS = ["283164705", "023184765", "483105276"]
SOLVE = ("solve", "--goal", "spiral", "--heuristic", "misplaced", "--batch", "-")


def results(command, text, *more):
    status, output, errors = command(*SOLVE, "--format", "json", *more, stdin=text.encode())
    return status, [json.loads(line) for line in output.splitlines()], errors


def test_each_line_is_solved_as_it_would_be_alone_by_the_command_and_the_api(command, student):
    alone = [{"start": each, **solve(start=each, goal="spiral", heuristic="misplaced")} for each in BOARDS]
    assert results(command, "\n".join(BOARDS), "--trace") == (0, alone, "")
    fields = {"goal": "spiral", "heuristic": "misplaced", "trace": 1, "batch": "\n".join(BOARDS)}
    assert list(map(json.loads, student.client.post("/api/solve", data=fields).text.splitlines())) == alone
    assert command(*SOLVE, stdin=b"283164705")[1] == "283164705\tsolved\t5\t6\t14\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffBoard\r\n283164705\r\n023184765\r\n",
        'Week 3\n\nname;start\nA;283164705.0\n;\nB;"=""023184765"""',
        "学号\t棋盘\n1\t2 8 3 / 1 6 4 / 7 0 5\n2\t023184765",
        '```\nid, board\n1, "2,8,3,1,6,4,7,0,5"\n2, 023184765\n```',
    ],
)
def test_tables_saved_by_spreadsheets_are_read(command, text):
    status, found, _ = results(command, text)
    assert status == 0
    assert [each["cost"] for each in found] == [5, 2]


def test_a_column_is_an_option_of_its_row_or_is_passed_through(command):
    _, found, _ = results(command, "name,board,goal\nA,283164705,\nB,123456708,ordered")
    assert [(each["cost"], each["columns"]) for each in found] == [(5, {"name": "A"}), (1, {"name": "B"})]


@pytest.mark.parametrize(
    "header",
    ["start,goal_state", "Initial State,Target", "startState,goalState", "初始状态,目标状态", "棋盤,目標"],
)
def test_a_goal_column_is_read_under_its_usual_headings(command, header):
    _, (found,), errors = results(command, f"{header}\n123456708,123456780")
    assert found["cost"] == 1
    assert errors == ""


def test_a_column_that_is_not_used_is_named(command):
    status, _, errors = results(command, "name,board,Ziel\nA,283164705,123456780")
    assert status == 0
    assert "not used: “name”, “Ziel”." in errors


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("A,23184765", "8 tiles and no blank"),
        ("A,n/a", "“n/a” is not a tile"),
        ("A,", "There is no board"),
        ("A,2,8,3,1,6,4,7,0,5", "more cells than the header"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_go_on(command, row, words):
    status, (bad, good), errors = results(command, f"name,board\n{row}\nB,283164705")
    assert status == 2
    assert bad["status"] == "error"
    assert good["cost"] == 5
    assert words in bad["error"] and "line 2" in errors


@pytest.mark.parametrize(
    ("text", "more", "words"),
    [("name,board\n", (), "no start here"), ("283164705", ("--ties", "x"), "ties: “x” is not one of")],
)
def test_a_fault_of_the_whole_batch_is_one_message(command, text, more, words):
    status, found, errors = results(command, text, *more)
    assert status == 2
    assert found == []
    assert words in errors


def test_the_traces_of_a_batch_are_capped_together(make_app):
    client = make_app(node_cap=30).test_client()
    assert client.post("/api/solve", data={"batch": "867254301\n" * 2, "trace": 1}).status_code == 413
    assert client.post("/api/solve", data={"batch": "867254301\n" * 2}).status_code == 200


@pytest.mark.parametrize("header", ["puzzle,board", "start,Start", "board,goal,Goal"])
def test_two_columns_for_one_option_are_refused_by_name(command, header):
    status, found, errors = results(command, f"Week 3\n{header}\n283164705,023184765")
    first, second = header.split(",")[-2:]
    assert status == 2
    assert found == []
    assert f"line 2: The columns “{first}” and “{second}”" in errors


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("#,board\n1,283164705\n2,023184765", [{"#": "1"}, {"#": "2"}]),
        ("id,board\n#1,283164705\n# late, excused\n#note\n#2,023184765", [{"id": "#1"}, {"id": "#2"}]),
        ("283164705\nid,board\nB,023184765", [None, {"id": "B"}]),
        (",board,\nA,283164705,\nB,023184765,", [{"column 1": "A"}, {"column 1": "B"}]),
        ("n,n,board\nA,B,283164705\nC,D,023184765", [{"n": "A", "n 2": "B"}, {"n": "C", "n 2": "D"}]),
        ('id,board\nA,"2 8 3\n1 6 4\n7 0 5"\n"B\n\n# 2",023184765', [{"id": "A"}, {"id": "B # 2"}]),
        ('board,id\n283164705,"A\n023184765,B', [{"id": "A"}, {"id": "B"}]),
    ],
)
def test_no_row_or_cell_is_lost(command, text, columns):
    status, found, _ = results(command, text)
    assert status == 0
    assert [each["cost"] for each in found] == [5, 2]
    assert [each.get("columns") for each in found] == columns


def test_a_spreadsheets_error_value_is_a_bad_row_at_its_own_line(command):
    status, (good, bad), errors = results(command, 'board,id\n"2 8 3\n1 6 4\n7 0 5",A\n#N/A,B')
    assert status == 2
    assert good["cost"] == 5
    assert bad["status"] == "error"
    assert bad["columns"] == {"id": "B"}
    assert "line 5" in errors
