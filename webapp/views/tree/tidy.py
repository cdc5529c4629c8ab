"""The layout of a small tree: parents centred over their children, and subtrees as close as they can be."""

from collections.abc import Sequence

# The leftmost and the rightmost column of each row of a subtree, deepest row first, and a shift for all.
_Contour = tuple[list[float], list[float], float]


def tidy_columns(parents: Sequence[int]) -> list[float]:
    """Each node's column, from 0. A parent comes before its children, and a root's parent is -1.

    Neighbours in a row are at least one column apart.
    """
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]  # the last list holds the roots
    for node, parent in enumerate(parents):
        children[parent].append(node)
    columns = [0.0] * len(parents)  # at first, each is relative to its parent
    contours: dict[int, _Contour] = {}
    for node in range(len(parents) - 1, -1, -1):
        contours[node] = _pack(children[node], contours, columns) if children[node] else ([0], [0], 0)
    lefts, _, shift = _pack(children[-1], contours, columns)
    origin = -min(lefts[:-1]) - shift
    for node, parent in enumerate(parents):
        columns[node] += origin if parent < 0 else columns[parent]
    return columns


def _pack(siblings: list[int], contours: dict[int, _Contour], columns: list[float]) -> _Contour:
    """Put these subtrees side by side, and return the contour of their parent's subtree."""
    lefts, rights, shift = contours.pop(siblings[0])
    for node in siblings[1:]:
        new_lefts, new_rights, new_shift = contours.pop(node)
        common = range(-min(len(lefts), len(new_lefts)), 0)
        column = columns[node] = max([rights[row] - new_lefts[row] for row in common]) + shift - new_shift + 1
        offset = new_shift + column - shift
        # The deeper contour's lists are kept, so the work is in proportion to the shallower one.
        if len(new_lefts) > len(lefts):
            for row in common:
                new_lefts[row] = lefts[row] - offset
            lefts, rights, shift = new_lefts, new_rights, new_shift + column
        else:
            for row in common:
                rights[row] = new_rights[row] + offset
    middle = columns[siblings[-1]] / 2
    for node in siblings:
        columns[node] -= middle
    shift -= middle
    lefts.append(-shift)
    rights.append(-shift)
    return lefts, rights, shift
