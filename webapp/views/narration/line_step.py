"""The finer step: what the page shows when only some of a step's numbered lines have run."""

from typing import NamedTuple

from search.history import midstep
from search.history.snapshot import Snapshot
from webapp.views.language import _, sentences
from webapp.views.narration.after_step import after_step
from webapp.views.narration.pseudocode import Line, lines_run, pseudocode
from webapp.views.narration.step import what_followed, why_taken
from webapp.views.nodes import NodeViews


class LineStep(NamedTuple):
    snapshot: Snapshot
    pseudocode: list[Line]
    narration: str


def line_step(after: Snapshot, count: int) -> LineStep:
    """`count` of the lines of `after`'s step have run."""
    names = lines_run(after)
    done, views, node = names[:count], NodeViews(after), after.current or 0
    lines, is_last = pseudocode(after, only=done[-1]), count >= len(names)
    line = next(line for line in lines if line.ran)
    if done[-1] == "take":
        told = list(why_taken(views, node))
    elif line.passed:
        told = [_("“%(line)s”: no.", line=line.text)]
    elif done[-1] in ("expand", "goal", "leaf"):
        told = list(what_followed(views, node))
    else:
        told = [_("“%(line)s”: done.", line=line.text)]
    if is_last:
        return LineStep(after, lines, sentences([*told, *after_step(views)]))
    if "expand" in done:
        is_unsorted = "sort" in names[count:] and not after.ended
        return LineStep(midstep.unsorted(after) if is_unsorted else after, lines, sentences(told))
    return LineStep(midstep.just_taken(after) if "take" in done else after.previous, lines, sentences(told))
