"""Our own text form: one statement on each line."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from search.errors import BadInput, blaming, excerpt
from search.problems.graph.model import Edge, Graph, Notes, number_text, read_amount, read_name, read_point

# What a statement is about, such as ("h", "A"), so that an edit can find its line.
Subject = tuple[str | int, ...]

KEYWORDS = {"start": "start", "goal": "goal", "goals": "goal", "h": "h", "at": "at", "node": "node"}

# Word processors turn -- into a dash, and Chinese keyboards type everything at full width.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ARROW = r"[<＜][-－–—]{1,3}[>＞]?|[-－–—]{1,3}[>＞]|[-－–—]{2,3}|[→←↔]"
_PUNCTUATION = r"[,:;=](?!\S)|[，：；、]"
_TOKEN = re.compile(
    rf"""(?P<comment>[#＃].*)
    |"(?P<quoted>(?:[^"\\]|\\.)*)"|[“”„](?P<curly>[^“”]*)[“”]
    |(?P<arrow>{_ARROW}|[-－–—](?!\S))
    |{_PUNCTUATION}
    |(?P<bare>\w+(?!\S)|(?:(?!{_ARROW}|{_PUNCTUATION})\S)+)""",
    re.VERBOSE,
)
_H_OF = re.compile(r"^\s*h[(（]([^()（）]{1,80})[)）]\s*[=＝]?")
_SAFE_NAME = re.compile(r"[^\W\uff00-\uffef]+")


class Line:
    """One line's words. `arrow` is <, >, - (both ways) or empty, and stood after `before_arrow` words."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self.arrow = self.comment = ""
        self.before_arrow = self.arrows = 0
        self.unclosed = False
        for token in _TOKEN.finditer(_H_OF.sub(r"h \1 ", text)):
            match token.lastgroup:
                case "bare":
                    self.unclosed |= token[0][0] in '"“'
                    self.words.append(token[0].translate(_NARROW))
                case "quoted":
                    self.words.append(re.sub(r'\\(["\\])', r"\1", token["quoted"]))
                case "curly":
                    self.words.append(token["curly"])
                case "arrow":
                    left, right = token[0][0] in "<＜←", token[0][-1] in ">＞→"
                    self.arrow = "-" if left == right else "<" if left else ">"
                    self.before_arrow, self.arrows = len(self.words), self.arrows + 1
                case "comment":
                    self.comment = token[0]

    def checked_words(self) -> list[str]:
        if self.unclosed:
            raise BadInput("A quotation mark is not closed.")
        return self.words

    def edge(self) -> Edge:
        words = self.checked_words()
        if self.arrows > 1 or self.before_arrow != 1 or len(words) not in (2, 3):
            raise BadInput(
                "Write one edge a line, such as A -> B 3, and put quotes round a name with spaces."
            )
        tail, head = (read_name(word) for word in (words[1::-1] if self.arrow == "<" else words[:2]))
        return Edge(tail, head, read_amount(words[2]) if words[2:] else Decimal(1), self.arrow != "-")


def read_statements(lines: list[str]) -> Graph:
    graph, notes = Graph(), Notes()
    for number, text in enumerate(lines, 1):
        if text.strip():
            with blaming(line=number):
                line = Line(text)
                if line.arrow:
                    graph.add_edge(line.edge())
                elif line.words:
                    read_statement(line.checked_words(), number, graph, notes)
    return notes.apply(graph)


def read_statement(words: list[str], number: int, graph: Graph, notes: Notes) -> None:
    """Any statement but an edge."""
    match [KEYWORDS.get(words[0].lower(), ""), *words[1:]]:
        case ["start", name]:
            notes.add(number, "start", read_name(name))
        case ["goal", *names] if names:
            for name in names:
                notes.add(number, "goal", read_name(name))
        case ["node", name]:
            graph.add_node(read_name(name))
        case ["h", name, value]:
            notes.add(number, "h", read_name(name), read_amount(value))
        case ["at", name, x, y]:
            notes.add(number, "at", read_name(name), read_point(x, y))
        case ["", *_]:
            raise BadInput(
                "“%(text)s” is not a statement. Write an edge, such as A -> B 3 or A -- B 3, "
                "or begin with start, goal, h, at or node.",
                text=excerpt(" ".join(words)),
            )
        case [keyword, *_]:
            raise BadInput(
                "Write it like “%(example)s”, and put quotes round a name with spaces.",
                example=f"{keyword} A" + {"h": " 6", "at": " 120 40"}.get(keyword, ""),
            )


def write(graph: Graph) -> str:
    """The canonical text of a graph. Reading it gives an equal graph."""
    return "\n".join(text for _, text in _statements(graph))


def rewrite(lines: list[str], graph: Graph) -> str:
    """The text of `graph`, keeping the comments and the order of lines of an earlier text."""
    wanted = dict(_statements(graph))
    kept: list[tuple[object, str]] = []
    seen: Counter[Subject] = Counter()
    for line in map(Line, lines):
        if not line.words:
            kept.append((None, line.text))
        for subject in _subjects(line, seen):
            if subject in wanted:
                kept.append((subject[0], f"{wanted.pop(subject)}  {line.comment}".rstrip()))
    # A new statement follows the last of its kind; a first start or goal goes on top.
    last = {"start": -1, "goal": -1} | {kind: row for row, (kind, _) in enumerate(kept)}
    last["goal"] = max(last["goal"], last["start"])
    rows = [(row, text) for row, (_, text) in enumerate(kept)]
    rows += [(last.get(subject[0], len(kept)), text) for subject, text in wanted.items()]
    return "\n".join(text for _, text in sorted(rows, key=lambda row: row[0]))


def quoted(name: str) -> str:
    return name if _SAFE_NAME.fullmatch(name) else '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'


def _statements(graph: Graph) -> Iterator[tuple[Subject, str]]:
    spelled = {name: quoted(name) for name in graph.names}
    if graph.start is not None:
        yield ("start",), f"start {spelled[graph.start]}"
    for name in sorted(graph.goals):
        yield ("goal", name), f"goal {spelled[name]}"
    seen: Counter[Subject] = Counter()
    for edge in graph.edges:
        arrow = "->" if edge.directed else "--"
        yield (
            _edge_subject(edge, seen),
            f"{spelled[edge.tail]} {arrow} {spelled[edge.head]} {number_text(edge.cost)}",
        )
    for name in sorted(graph.names.difference(*(edge[:2] for edge in graph.edges))):
        yield ("node", name), f"node {spelled[name]}"
    for name, value in sorted(graph.h.items()):
        if value:
            yield ("h", name), f"h {spelled[name]} {number_text(value)}"
    for name, (x, y) in sorted(graph.positions.items()):
        yield ("at", name), f"at {spelled[name]} {number_text(x)} {number_text(y)}"


def _edge_subject(edge: Edge, seen: Counter[Subject]) -> Subject:
    ends = ("edge", *sorted(edge[:2]))
    seen[ends] += 1
    return *ends, seen[ends]


def _subjects(line: Line, seen: Counter[Subject]) -> list[Subject]:
    if line.arrow:
        return [_edge_subject(line.edge(), seen)]
    keyword = KEYWORDS[line.words[0].lower()] if line.words else ""
    if keyword == "start":
        return [("start",)]
    return [(keyword, read_name(word)) for word in line.words[1 : None if keyword == "goal" else 2]]
