"""A node as every panel shows it: its label, its numbers and the roles it plays at this step."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from weakref import ref

from markupsafe import Markup, escape

from search.errors import phrase
from search.history.moment import Moment, NodeFacts, Standing
from search.problems.base import State
from search.trace import NO_NODE, Node, Why
from webapp.languages import _, gettext
from webapp.views.problems import drawing_of
from webapp.views.problems.base import Drawing

_REMOVED = {Why.REPLACED: phrase("replaced"), Why.SKIPPED: phrase("skipped")}
_STANDINGS = {Standing.OPEN: phrase("on OPEN"), Standing.CLOSED: phrase("on CLOSED")}


@dataclass(slots=True)
class NodeView:
    """Whatever could hold a user's text is Markup, escaped once here: the busiest loops do not escape."""

    facts: NodeFacts
    label: Markup
    state: Markup
    picture: Markup
    g: str
    h: str
    f: str
    working: str  # what comes before f: “1+3=” or “g=”
    classes: str
    tag: str  # next, new, goal, or why it was removed
    status: str

    @property
    def short_label(self) -> Markup:
        """The label, with its middle left out if a card cannot hold it."""
        label = self.label.unescape()
        return self.label if len(label) <= 18 else escape(f"{label[:11]}…{label[-6:]}")


@lru_cache(maxsize=8192)
def _drawn(whose: "ref[Drawing[Any]]", state: State) -> tuple[Markup, Markup]:
    """By a weak reference, so that a few cached cards do not keep a large map alive."""
    drawing = whose()
    assert drawing
    return escape(drawing.problem.text(state)), drawing.picture(state)


class NodeViews:
    """Makes each node's view once, however many panels show it."""

    def __init__(self, moment: Moment, selected: Node | None = None) -> None:
        self.moment, self.selected = moment, selected
        self.drawing = drawing_of(moment.setup)
        self._made: dict[Node, NodeView] = {}
        self._factor = "" if moment.setup.weight == 1 else f"{float(moment.setup.weight):g}×"
        self._terms = moment.setup.f.split("+")

    def __getitem__(self, node: Node) -> NodeView:
        if node not in self._made:
            self._made[node] = self._make(self.moment[node])
        return self._made[node]

    def label(self, node: Node) -> str:
        return self.drawing.label(self.moment, node)

    def f(self, value: int) -> str:
        return self.drawing.number(value, self.moment.setup.evaluation.scale)

    def move(self, node: Node) -> str:
        """The label of the edge that leads to a node."""
        facts = self.moment[node]
        if facts.parent == NO_NODE:
            return ""
        parent = self.moment[facts.parent]
        return self.drawing.move(parent.state, facts.state, facts.g - parent.g)

    def terms(self, facts: NodeFacts) -> list[tuple[str, str]]:
        """The terms of f, each as its symbol and its value."""
        number, factor = self.drawing.number, self._factor
        values = {"g": ("g", number(facts.g)), "d": ("d", str(facts.depth))}
        values["h"] = factor + "h", factor + number(facts.h)
        return [values[term] for term in self._terms]

    def _make(self, facts: NodeFacts) -> NodeView:
        moment, drawing, node = self.moment, self.drawing, facts.node
        is_new = moment.step > 0 and node in moment.new
        roles = {
            facts.standing.value: True,
            "current": node == moment.current,
            "next": node == moment.next,
            "new": is_new,
            "solution": moment.on_solution(node),
            "selected": node == self.selected,
        }
        if facts.removal:
            tag = status = gettext(_REMOVED[facts.removal.why])
        else:
            tag = (
                _("goal")
                if node == moment.goal
                else _("next")
                if roles["next"]
                else _("new")
                if is_new
                else ""
            )
            status = gettext(_STANDINGS[facts.standing])
        terms = self.terms(facts)
        state, picture = _drawn(ref(drawing), facts.state)
        return NodeView(
            facts=facts,
            label=escape(self.label(node)),
            state=state,
            picture=picture,
            g=drawing.number(facts.g),
            h=drawing.number(facts.h),
            f=self.f(facts.f),
            working=("+".join(value for _symbol, value in terms) if len(terms) > 1 else terms[0][0]) + "=",
            classes=" ".join(role for role, holds in roles.items() if holds),
            tag=tag,
            status=status,
        )
