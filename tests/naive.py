"""Deliberately naive models: plain lists, re-sorted at every step, sharing no code with the engine."""

from collections import deque
from dataclasses import dataclass, field
from fractions import Fraction

OFFSETS = {"L": (0, -1), "U": (-1, 0), "R": (0, 1), "D": (1, 0)}
SPECIAL_CASES = {
    "astar": ("global", "g+h"),
    "weighted": ("global", "g+h"),
    "ucs": ("global", "g"),
    "bfs": ("global", "d"),
    "greedy": ("global", "h"),
    "dfs": ("local", "d"),
    "cost-dfs": ("local", "g"),
    "hill": ("local", "h"),
}


def slides(board, columns, moves="LURD"):
    """The boards one move from a board of up to nine cells, written as a string."""
    blank = board.index("0")
    for move in moves:
        row, column = blank // columns + OFFSETS[move][0], blank % columns + OFFSETS[move][1]
        if 0 <= row < len(board) // columns and 0 <= column < columns:
            tile = board[row * columns + column]
            yield board.translate(str.maketrans("0" + tile, tile + "0"))


def distances(goal, columns):
    found, queue = {goal: 0}, deque([goal])
    while queue:
        board = queue.popleft()
        for child in slides(board, columns):
            if child not in found:
                found[child] = found[board] + 1
                queue.append(child)
    return found


def tile_h(name, board, goal, columns):
    if name == "manhattan":
        return sum(
            abs(at // columns - goal.index(tile) // columns) + abs(at % columns - goal.index(tile) % columns)
            for at, tile in enumerate(board)
            if tile != "0"
        )
    if name == "gaschnig":
        jumps = 0
        while board != goal:
            tile = goal[board.index("0")]
            if tile == "0":
                tile = next(here for here, wanted in zip(board, goal, strict=True) if here != wanted)
            board, jumps = board.translate(str.maketrans("0" + tile, tile + "0")), jumps + 1
        return jumps
    wrong = [here for here, wanted in zip(board, goal, strict=True) if here != wanted]
    return {"zero": 0, "misplaced": len(set(wrong) - {"0"}), "misplaced-blank": len(wrong)}[name]


@dataclass
class World:
    start: str
    goals: set
    successors: object  # state -> [(state, cost)]
    h: object


@dataclass(eq=False)
class Node:
    number: int
    state: str
    parent: "Node | None"
    g: Fraction
    h: Fraction
    depth: int

    def path(self):
        return [*(self.parent.path() if self.parent else []), self.state]


@dataclass
class Outcome:
    status: str = ""
    goal: Node = None
    nodes: list = field(default_factory=list)
    order: list = field(default_factory=list)
    expanded: int = 0
    snapshots: list = field(default_factory=list)  # per step: OPEN, CLOSED, node count, dropped states


def best_first(world, options):
    discipline, formula = SPECIAL_CASES.get(options["algorithm"]) or (options["algorithm"], options["f"])
    weight = Fraction(options.get("weight") or 1)
    rule, early = options["repeats"], options["goal-test"] == "generate"

    def f(node):
        return sum({"g": node.g, "h": weight * node.h, "d": node.depth}[term] for term in formula.split("+"))

    def key(node):
        ties = {
            "oldest": (node.number,),
            "newest": (-node.number,),
            "low-h": (node.h, -node.number),
            "name": (node.state, node.number),
        }
        return f(node), ties[options["ties"]]

    def is_repeat(node, state, g):
        on_closed = any(other.state == state for other in closed)
        as_cheap = any(other.state == state and other.g <= g for other in out.nodes)
        return {
            "allow": False,
            "parent": node.parent is not None and node.parent.state == state,
            "path": state in node.path(),
            "discard": any(other.state == state for other in out.nodes),
            "closed": on_closed,
            "update": on_closed or as_cheap,
            "reopen": as_cheap,
        }[rule]

    def stop_after(node):
        if early and node.state in world.goals:
            out.status, out.goal = "solved", node
        elif len(out.nodes) >= options["node-limit"]:
            out.status = "limit"
        return out.status

    def snapshot(dropped):
        out.snapshots.append(
            ([n.number for n in waiting], [n.number for n in closed], len(out.nodes), dropped)
        )

    out = Outcome(nodes=[Node(0, world.start, None, 0, world.h(world.start), 0)])
    waiting, closed, cut_off = [out.nodes[0]], [], False
    snapshot([])
    stop_after(out.nodes[0])
    while waiting and not out.status:
        node = waiting.pop(0)
        closed.append(node)
        out.order.append(node.state)
        children, dropped = [], []
        if rule == "closed":
            waiting = [other for other in waiting if other.state != node.state]
        if node.state in world.goals:
            out.status, out.goal = "solved", node
        elif node.depth == options.get("depth-limit"):
            cut_off = True
        else:
            out.expanded += 1
            for state, cost in world.successors(node.state):
                if is_repeat(node, state, node.g + cost):
                    dropped.append(state)
                    continue
                if rule in ("update", "reopen"):
                    waiting, closed, children = (
                        [other for other in each if other.state != state]
                        for each in (waiting, closed, children)
                    )
                child = Node(len(out.nodes), state, node, node.g + cost, world.h(state), node.depth + 1)
                out.nodes.append(child)
                children.append(child)
                if stop_after(child):
                    break
        waiting = sorted(children, key=key) + waiting
        if discipline == "global":
            waiting.sort(key=key)
        snapshot(dropped)
    out.status = out.status or ("cutoff" if cut_off else "exhausted")
    out.f = [f(node) for node in out.nodes]
    return out
