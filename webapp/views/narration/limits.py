"""The limits in force at a step: a round's threshold, the best path so far, a branch's limit on f."""

from search.algorithms import Discipline
from search.history import reasons
from search.trace import NO_NODE, Node
from webapp.views.language import _
from webapp.views.nodes import NodeViews


def regime(views: NodeViews) -> str:
    moment = views.moment
    discipline, node = moment.setup.algorithm.discipline, moment.current or 0
    if moment.threshold(node) is not None:
        return _("Round %(round)s: %(limit)s", round=moment.round_number(node), limit=_threshold(views, node))
    if moment.best and not moment.solution:
        return _("Best so far: %(cost)s", cost=views.drawing.number(moment.best.cost))
    if discipline is Discipline.RECURSIVE and moment.step:
        rival = reasons.choice(moment).runner_up
        return _("Limit on f: %(f)s", f="∞" if rival is None else views.f(moment.previous[rival].f))
    if discipline is Discipline.LEVELS:
        return _("Level %(level)s, width %(width)s", level=moment[node].depth, width=moment.setup.width)
    if discipline is Discipline.CHOSEN and moment.next is None and not moment.ended:
        return _("Your turn: click a node on OPEN")
    return ""


def root_note(views: NodeViews, node: Node) -> str:
    """What sets a root apart from the others, if there are others."""
    moment = views.moment
    if moment[node].parent != NO_NODE:
        return ""
    if moment.threshold(node) is not None:
        return _threshold(views, node)
    if moment.timeline.generated.item(0) > 1:
        return _("backward") if node else _("forward")
    return ""


def _threshold(views: NodeViews, node: Node) -> str:
    return f"{'d' if views.moment.setup.f == 'd' else 'f'} ≤ {views.f(views.moment.threshold(node) or 0)}"
