"""Boards, batches and mazes in the forms that public coursework uses."""

import json

import pytest

from tests.support.searches import course_inputs

CHOSEN_FORMATS = {"maze-0-1.txt": "1-is-wall", "maze-T-target.txt": "target"}


@pytest.mark.parametrize(("path", "case"), course_inputs(graphs=False))
def test_a_course_file_gives_its_cost(command, path, case):
    arguments = ["solve", "--format=json", f"--{case.get('via', 'file')}={path}", *case["args"]]
    if name := CHOSEN_FORMATS.get(path.name):
        assert name in command(*arguments)[2]
        arguments.append(f"--source-format={name}")
    assert json.loads(command(*arguments)[1])["cost"] == case["cost"]


@pytest.mark.parametrize("verb", ["solve", "optimal"])
@pytest.mark.parametrize(
    ("kind", "text", "said"),
    [
        ("grid", "%%%%\n%P.%\n%%%%", "read: a Pacman maze (pacman); 4×3 cells; start 1,1; goal 2,1"),
        ("tiles", "12\n03\n\n12\n30", "read: a 2×2 board; start 1203; goal 1230"),
    ],
)
def test_text_output_begins_with_what_was_read(command, verb, kind, text, said):
    _, printed, _ = command(verb, f"--problem={kind}", "--file=-", stdin=text.encode())
    assert printed.splitlines()[0] == said
