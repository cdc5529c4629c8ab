"""Random problems, each as options for the engine and as a naive World, and random conventions."""

from hypothesis import strategies as st

from tests import naive

RULES = ["allow", "parent", "path", "discard", "closed", "update", "reopen"]


@st.composite
def puzzles(draw):
    rows, columns = draw(st.sampled_from([(2, 2), (2, 3), (3, 2), (3, 3), (2, 4)]))
    goal = start = "".join(draw(st.permutations("012345678"[: rows * columns])))
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.sampled_from([40, 15, 7, 4, 0]))):
        start = chance.choice(list(naive.slides(start, columns)))
    if draw(st.sampled_from([False] * 7 + [True])):
        start = start.translate(str.maketrans("12", "21"))
    moves = "".join(draw(st.permutations("LURD")))
    heuristic = draw(st.sampled_from(["misplaced", "zero", "misplaced-blank", "manhattan", "gaschnig"]))
    options = {"start": start, "goal": goal, "size": f"{rows}x{columns}", "moves": moves}
    world = naive.World(
        start,
        {goal},
        lambda board: [(child, 1) for child in naive.slides(board, columns, moves)],
        lambda board: naive.tile_h(heuristic, board, goal, columns),
    )
    return {**options, "heuristic": heuristic, "search-anyway": "yes"}, world


def problems():
    return puzzles()


@st.composite
def conventions(draw):
    algorithm = draw(st.sampled_from(["global", "local", *naive.SPECIAL_CASES]))
    return {
        "algorithm": algorithm,
        "f": draw(st.sampled_from(["g+h", "d+h", "g", "d", "h"]))
        if algorithm in ("global", "local")
        else None,
        "weight": draw(st.sampled_from(["0", "0.5", "1.1", "3"])) if algorithm == "weighted" else None,
        "ties": draw(st.sampled_from(["oldest", "newest", "low-h", "name"])),
        "repeats": draw(st.sampled_from(RULES)),
        "goal-test": draw(st.sampled_from(["select", "generate"])),
        "depth-limit": draw(st.sampled_from([None, None, None, 0, 3, 6])),
        "node-limit": draw(st.sampled_from([150, 150, 150, 40, 7, 1])),
    }
