"""Detects the format of a graph's text, and calls the reader for that format."""

import re
from itertools import islice

from search.errors import BadInput, TooLarge, blaming
from search.given import MAX_FILE_BYTES, Given, strip_paste_markup
from search.options import read_option
from search.problems.graph import dot
from search.problems.graph.cells import SPACE, content, separator_of
from search.problems.graph.model import MAX_LINES, Graph, visible
from search.problems.graph.statements import Line, read_statements
from search.problems.graph.tables import read_h_table, read_tables

_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|(SEARCH|graphml|gexf)\b(?!.*(->|--)))", re.IGNORECASE)
_EDGE = re.compile(r"""\s*(\w+|"([^"\\]|\\.)*")\s*(<-|--|[-－–—][>＞]|[→←↔])""")
_STATEMENT = re.compile(r"\s*(start|goal|node|h|at) ")
_LONGEST_LINE = 2_000  # in the forms that are read line by line
_SAMPLE = 3_000


def form_of(text: str) -> str:
    """xml, dot, statements or table."""
    if _XML.match(text):
        return "xml"
    if dot.OPENING.match(text):
        return "dot"
    lines = lines_of(text)
    sample = [line for _, line in islice(content(lines), _SAMPLE)]
    if any(map(_EDGE.match, sample)):
        return "statements"
    if all(map(_STATEMENT.match, sample)) and any(line.lstrip().startswith("node") for line in sample):
        return "statements"  # nodes without edges
    # In a table with separators, a name or a title may have a dash in it.
    if separator_of(lines) == SPACE and any(Line(line).arrow for line in sample):
        return "statements"
    return "table"


def lines_of(text: str) -> list[str]:
    lines = _normalise(text).split("\n")
    if len(lines) > MAX_LINES:
        raise TooLarge("This file is too long to be read as a graph.")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            with blaming(line=number):
                raise TooLarge("A line can be at most %(limit)s characters.", limit=f"{_LONGEST_LINE:,}")
    return lines


def read_graph(text: str, directed: bool = False) -> Graph:
    """The graph in any form that we read. It may lack a start or goals. `directed` is for edge lists."""
    if len(text) > MAX_FILE_BYTES:
        raise TooLarge("This file is too long to be read as a graph.")
    text = _normalise(text)
    match form_of(text):
        case "xml":
            from search.problems.graph.aispace import read_aispace  # its parser is slow to import

            graph = read_aispace(text)
        case "dot":
            graph = dot.read_dot(text)
        case "statements":
            graph = read_statements(lines_of(text))
        case _:
            lines = lines_of(text)
            graph = read_tables(lines, separator_of(lines), directed)
    if not graph.names:
        raise BadInput("There is no graph here. Write an edge a line, such as A -> B 3.")
    return graph


def add_h_table(graph: Graph, text: str) -> bool:
    """If `text` is only a table of h, give the graph its values."""
    lines = lines_of(text) if form_of(_normalise(text)) == "table" else []
    return bool(lines) and read_h_table(lines, separator_of(lines), graph)


def read_given(given: Given) -> Graph:
    """The graph in `source`, with any `start` and `goal` in place of its own."""
    directed = read_option(given, "directed") == "yes"
    with blaming("source"):
        graph = read_graph(given.one("source") or "", directed)
    with blaming("start"):
        if start := given.one("start"):
            graph.start = graph.find(start)
    with blaming("goal"):
        graph.goals = {graph.find(goal) for goal in given.all("goal")} or graph.goals
    return graph


def _normalise(text: str) -> str:
    return visible(strip_paste_markup(text)).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
