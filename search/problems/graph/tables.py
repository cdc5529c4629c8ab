"""Edge lists and CSV: a table of edges, then perhaps a table of h."""

import re
from decimal import Decimal

from search.errors import BadInput, TooLarge, blaming, excerpt
from search.given import plain
from search.problems.graph.cells import Numbers, Row, rows_of
from search.problems.graph.model import (
    MAX_EDGES,
    MAX_NODES,
    Edge,
    Graph,
    Notes,
    is_number,
    read_amount,
    read_name,
    read_point,
)
from search.problems.graph.statements import KEYWORDS, read_statement

Columns = dict[str, int]  # by role

_HEADINGS = {
    "tail": "from source src tail origin start parent fromnode sourcenode startnode node1 city1 起点 起點",
    "head": "to target dst dest destination head end child tonode targetnode endnode node2 city2 终点 終點",
    "cost": "cost costs weight distance dist length km 代价 代價 权重 權重 权值 權值 距离 距離",
    "type": "type directed",
    "node": "node name city state vertex id 结点 結點 节点 節點 城市",
    "h": "h hn heuristic heuristics hvalue hsld estimate 启发值 啟發值 估计值 估計值",
    "x": "x",
    "y": "y",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_DIRECTED = {"directed": True, "yes": True, "true": True, "undirected": False, "no": False, "false": False}
_MAX_ROWS = MAX_EDGES + 4 * MAX_NODES


def read_tables(lines: list[str], separator: str, directed: bool) -> Graph:
    graph, notes = Graph(), Notes()
    rows = _take_statements(_rows(lines, separator), graph, notes)
    edge_rows, node_rows = _split_tables(rows)
    edge_rows = _take_counts(edge_rows, graph)
    if edge_rows:
        _read_edges(edge_rows, separator, directed, graph)
    if node_rows:
        _read_nodes(node_rows, separator, notes)
    return notes.apply(graph)


def read_h_table(lines: list[str], separator: str, graph: Graph) -> bool:
    """If the lines are only a table of h, give `graph` those values in place of its own."""
    rows = _rows(lines, separator)
    edge_rows, node_rows = _split_tables(rows)
    if edge_rows:
        pairs = all(len(cells) == 2 and is_number(cells[1]) and not is_number(cells[0]) for _, cells in rows)
        node_rows = rows if pairs else []
    if node_rows:
        _read_nodes(node_rows, separator, notes := Notes())
        table = notes.apply(Graph(graph.names))
        graph.h, graph.positions = table.h, graph.positions | table.positions
    return bool(node_rows)


def _rows(lines: list[str], separator: str) -> list[Row]:
    """The rows, without a sheet's empty columns."""
    rows: list[Row] = []
    for row in rows_of(lines, separator):
        rows.append(row)
        if len(rows) > _MAX_ROWS:
            raise TooLarge("A graph can have at most %(limit)s edges.", limit=f"{MAX_EDGES:,}")
    used = {column for _, cells in rows for column, cell in enumerate(cells) if cell}
    return [Row(line, [cell for at, cell in enumerate(cells) if at in used]) for line, cells in rows]


def _take_statements(rows: list[Row], graph: Graph, notes: Notes) -> list[Row]:
    """Read any lines of our own form among the edges, and return the others."""
    keywords = {cells[0].lower() for _, cells in rows if len(cells) == 2}
    heads = {cells[1] for _, cells in rows if len(cells) > 1}
    weighted = any(len(cells) > 2 for _, cells in rows)
    stated = keywords >= {"start", "goal"} or (weighted and bool(keywords & {"start", "goal"}))
    # Among nodes called a, b, c…, "h a 3" is an edge.
    h_is_node = "h" in heads or (not stated and any(re.fullmatch("[a-z]", head) for head in heads))
    others = []
    for row in rows:
        keyword = KEYWORDS.get(row.cells[0].lower())
        is_h = row.cells[0] == "h" and len(row.cells) == 3
        with blaming(line=row.line):
            if is_h and stated and h_is_node:
                raise BadInput(
                    "This could be an h, or an edge from the node h. Write the edges with -> or --."
                )
            is_h = is_h and not h_is_node
            length = {"start": 2, "goal": 2, "node": 2, "at": 4}.get(keyword or "")
            if is_h or (stated and len(row.cells) == length and not _node_columns(row)):
                read_statement(row.cells, row.line, graph, notes)
            else:
                others.append(row)
    return others


def _split_tables(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Split into the edge table and the h table, which has a header or is the final name-number rows."""
    edges_at = next((at for at, row in enumerate(rows) if _edge_columns(row)), None)
    nodes_at = next((at for at, row in enumerate(rows) if _node_columns(row)), None)
    if edges_at is not None and nodes_at is not None and nodes_at < edges_at:
        return rows[edges_at:], rows[nodes_at:edges_at]
    first = edges_at or 0
    for line, cells in rows[:first]:
        if len(cells) == 3 and is_number(cells[2]):
            with blaming(line=line):
                raise BadInput("This edge comes before the table's header.")
    if nodes_at is None:
        nodes_at = len(rows)
        while nodes_at and len(cells := rows[nodes_at - 1].cells) == 2 and is_number(cells[1]):
            nodes_at -= 1
        edges = [cells for _, cells in rows[first:nodes_at] if len(cells) > 2]
        if not edges or any(is_number(cells[1]) for cells in edges):
            nodes_at = len(rows)
    return rows[first:nodes_at], rows[nodes_at:]


def _take_counts(rows: list[Row], graph: Graph) -> list[Row]:
    """Check and remove the numbers of nodes and edges at the top of textbook files."""
    counts: list[int] = []
    taken = 0
    for _, cells in rows[:2]:
        if len(counts) + len(cells) > 2 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells):
            break
        counts, taken = counts + [int(cell) for cell in cells], taken + 1
    rest = rows[taken:]
    if not counts or not rest:
        return rows
    names = {cell for _, cells in rest for cell in cells[:2]}
    if len(rows[0].cells) == 2 and len(rest[0].cells) == 2:
        if counts == [len(names), len(rest)]:
            with blaming(line=rows[0].line):
                raise BadInput(
                    "This could be an edge, or the numbers of nodes and edges. "
                    "Remove it, or put the header “from to” above it."
                )
        return rows
    if counts[1:] not in ([], [len(rest)]):
        with blaming(line=rows[taken - 1].line):
            raise BadInput(
                "This announces %(stated)s edges, but %(count)s follow.", stated=counts[1], count=len(rest)
            )
    if counts[1:] and counts[0] <= MAX_NODES and "0" in names:
        numbered = set(map(str, range(counts[0])))
        graph.names |= numbered if names <= numbered else set()
    return rest


def _read_edges(rows: list[Row], separator: str, directed: bool, graph: Graph) -> None:
    header, spellings = rows[0], dict[str, str]()
    if columns := _edge_columns(header):
        with blaming(line=header.line):
            _find_cost(header, columns)
        rows, width = [row for row in rows if row.cells != header.cells], len(header.cells)
    else:
        rows, width = _below_headings(rows), 3
        columns = {"tail": 0, "head": 1} | ({"cost": 2} if any(len(cells) > 2 for _, cells in rows) else {})
    number = Numbers((_cell(row, columns, "cost") for row in rows), separator)
    for row in rows:
        with blaming(line=row.line):
            tail, head, cost, kind = (_cell(row, columns, role) for role in ("tail", "head", "cost", "type"))
            if not 2 <= len(row.cells) <= width:
                raise BadInput(
                    "“%(text)s” is not an edge. A row holds two names and perhaps a cost. Put quotes round "
                    "a name with spaces, and a header such as “from,to,cost” above other columns.",
                    text=excerpt(separator.join(row.cells)),
                )
            if "cost" in columns and not cost:
                raise BadInput("This edge has no cost, although the table has a column for it.")
            if (
                cost
                and not _edge_columns(header)
                and is_number(tail)
                and not is_number(head)
                and not is_number(cost)
            ):
                raise BadInput("The cost comes last, unless a header such as “cost,from,to” says otherwise.")
            tail, head = (
                _check_spellings(read_name(tail), spellings),
                _check_spellings(read_name(head), spellings),
            )
            amount = read_amount(number(cost)) if cost else Decimal(1)
            graph.add_edge(Edge(tail, head, amount, _DIRECTED.get(kind.lower(), directed)))


def _read_nodes(rows: list[Row], separator: str, notes: Notes) -> None:
    columns = _node_columns(rows[0])
    width = len(rows[0].cells)
    rows, columns = (rows[1:], columns) if columns else (rows, {"node": 0, "h": 1})
    number = Numbers((_cell(row, columns, "h") for row in rows), separator)
    for row in rows:
        with blaming(line=row.line):
            name, h, x, y = (_cell(row, columns, role) for role in ("node", "h", "x", "y"))
            if len(row.cells) > width:
                raise BadInput("This row has more cells than the table's header.")
            notes.add(row.line, "h", read_name(name), read_amount(number(h or "0")))
            if x or y:
                notes.add(row.line, "at", read_name(name), read_point(x, y))


def _cell(row: Row, columns: Columns, role: str) -> str:
    column = columns.get(role, len(row.cells))
    return row.cells[column] if column < len(row.cells) else ""


def _role(heading: str) -> str:
    return _ROLES.get(re.sub(r"\(.*|[\W_]", "", plain(heading).lower()), "")


def _columns(row: Row) -> Columns:
    if row.cells[-1][-1:].isdigit() and is_number(row.cells[-1]):
        return {}
    return {role: column for column, cell in reversed(list(enumerate(row.cells))) if (role := _role(cell))}


def _edge_columns(row: Row) -> Columns:
    columns = _columns(row)
    return columns if columns.keys() >= {"tail", "head"} else {}


def _node_columns(row: Row) -> Columns:
    columns = _columns(row)
    return columns if "node" in columns and "h" in columns and "tail" not in columns else {}


def _find_cost(header: Row, columns: Columns) -> None:
    """The cost is the one column named like a cost, or else the only one left over."""
    if "h" in columns:
        raise BadInput("Put h in a table of its own below the edges, with the header “node,h”.")
    named = [at for at, cell in enumerate(header.cells) if _role(cell) == "cost"]
    spare = named or [at for at, cell in enumerate(header.cells) if cell and not _role(cell)]
    exact = [at for at in spare if header.cells[at].lower() == "cost"]
    if len(exact or spare) > 1:
        raise BadInput("Several columns could hold the cost. Call one of them “cost”.")
    if spare:
        columns["cost"] = (exact or spare)[0]


def _below_headings(rows: list[Row]) -> list[Row]:
    """The rows without a title, or headings in unknown words. A mistyped edge is not removed."""
    first = next((at for at, (_, cells) in enumerate(rows) if len(cells) > 1), 0)
    names = {cell for row in rows[first + 1 :] for cell in row.cells[:2]}
    if all(names.isdisjoint(cells[0].split()) for _, cells in rows[:first]):
        rows = rows[first:]
    line, cells = rows[0]
    if (
        names
        and names.isdisjoint(cells[:2])
        and len(cells) == 3
        and not re.search(r"\d", cells[2])
        and not any(map(is_number, cells))
    ):
        return rows[1:]
    pairs = [cells for _, cells in rows[bool(_role(cells[-1])) :]]
    if pairs and all(len(pair) == 2 and is_number(pair[1]) and not is_number(pair[0]) for pair in pairs):
        with blaming(line=line):
            raise BadInput("Each row has one name and a number, like a table of h. An edge needs two names.")
    return rows


def _check_spellings(name: str, spellings: dict[str, str]) -> str:
    """Raise BadInput if one node is clearly spelled in two ways; single letters may differ in case."""
    key = plain(name).rstrip(".")
    if (other := spellings.setdefault(key.casefold() if len(key) > 2 else key, name)) != name:
        raise BadInput(
            "“%(name)s” is also spelled “%(other)s”. Use one spelling, or names that differ more.",
            name=name,
            other=other,
        )
    return name
