"""Large graphs and maps. The same size always gives the same problem."""

import random


def large_map(side=512):
    chance = random.Random(side)
    rows = ["".join(chance.choices(".#", [3, 1], k=side)) for _ in range(side)]
    rows[0], rows[-1] = "." * side, "." * side
    return {"problem": "grid", "source": "\n".join(rows)}


def large_graph(nodes=500):
    chance = random.Random(nodes)
    edges = [
        f"n{node} -- n{chance.randrange(max(0, node - 25), node)} {chance.randint(1, 99)}"
        for node in range(1, nodes)
        for _ in range(3)
    ]
    return {"problem": "graph", "source": "\n".join(["start n0", f"goal n{nodes - 1}", *edges])}
