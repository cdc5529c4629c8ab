"""Moving AI scenario files: starts and goals on one map, each with its cheapest cost."""

import re
from typing import NamedTuple

from search.errors import BadInput, blaming
from search.problems.grid.reading import is_scenario_file, numbered_lines

# After the bucket and the map's name: width, height, start x and y, goal x and y, cost.
_NUMBERS = re.compile(r"([0-9]{1,9} ){6}[0-9]{1,9}(\.[0-9]{0,20})?")


class Scenario(NamedTuple):
    size: str  # of its map
    start: str
    goal: str
    cost: str  # under `diagonal=no-corners`


def read_scenarios(text: str) -> list[Scenario]:
    lines = list(numbered_lines(text).items())
    scenarios = []
    for number, line in lines[1:] if is_scenario_file(text) else lines:
        fields = line.split()[-7:]
        if not _NUMBERS.fullmatch(" ".join(fields)):
            with blaming(line=number):
                raise BadInput(
                    "A scenario is a bucket, a map's name, its width and height, "
                    "the start's x and y, the goal's x and y, and a cost."
                )
        width, height, start_x, start_y, goal_x, goal_y, cost = fields
        scenarios.append(Scenario(f"{width}×{height}", f"{start_x},{start_y}", f"{goal_x},{goal_y}", cost))
    if not scenarios:
        raise BadInput("This file lists no scenarios.")
    return scenarios
