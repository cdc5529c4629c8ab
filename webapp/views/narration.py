"""A step in words: why this node, and what became of its children."""

from collections.abc import Iterable, Iterator

from search.errors import phrase
from search.history import reasons
from search.history.reasons import Child, Fate
from search.trace import Node
from webapp.languages import _, gettext, listed, sentences
from webapp.views.nodes import NodeViews

_NAMED = 5  # nodes in one list; the rest are counted

_TIE_RULES = {
    "oldest": phrase("%(nodes)s tied at f = %(f)s; %(node)s has waited longest, so it was taken."),
    "newest": phrase("%(nodes)s tied at f = %(f)s; %(node)s is the newest, so it was taken."),
    "low-h": phrase("%(nodes)s tied at f = %(f)s; %(node)s has the lowest h, so it was taken."),
    "name": phrase("%(nodes)s tied at f = %(f)s; %(node)s comes first by name, so it was taken."),
}


def narrate(views: NodeViews) -> str:
    moment = views.moment
    if moment.current is None:
        start = _(
            "OPEN holds only the start, %(node)s, with f = %(f)s. CLOSED is empty.",
            node=views.label(0),
            f=views[0].f,
        )
        return sentences(
            [start, _("Press “Expand next node” to begin.")] if moment.next is not None else [start]
        )
    return sentences([*_why_taken(views, moment.current), *_what_followed(views, moment.current)])


def names(views: NodeViews, nodes: Iterable[Node | None], more: bool = False) -> str:
    distinct = [node for node in dict.fromkeys(nodes) if node is not None]
    labels = [views.label(node) for node in distinct[:_NAMED]]
    if len(distinct) > _NAMED:
        labels.append(_("%(count)s more", count=len(distinct) - _NAMED))
    return listed([*labels, _("others")] if more else labels)


def _why_taken(views: NodeViews, node: Node) -> Iterator[str]:
    moment, choice = views.moment, reasons.choice(views.moment)
    facts = moment.previous[node]
    words = {"node": views.label(node), "f": views.f(facts.f)}
    local = moment.setup.algorithm.local and facts.depth > 0
    if choice.backed_up:
        yield _(
            "That branch had nothing left, so the search backed up to %(parent)s.",
            parent=views.label(facts.parent),
        )
    if choice.decided_by:
        nodes = names(views, [node, *choice.tied], choice.more_tied)
        if choice.decided_by == "newest" and moment.setup.ties == "low-h":
            yield _(
                "%(nodes)s tied at f = %(f)s; of those with the lowest h, %(node)s is the newest.",
                nodes=nodes,
                **words,
            )
        else:
            yield gettext(_TIE_RULES[choice.decided_by]) % {"nodes": nodes, **words}
    elif choice.runner_up is None:
        if local:
            yield _(
                "%(node)s was the only child of %(parent)s waiting.",
                parent=views.label(facts.parent),
                **words,
            )
        else:
            yield _("%(node)s was the only node on OPEN.", **words)
    elif local:
        yield _(
            "%(node)s had the lowest f, %(f)s, among the waiting children of %(parent)s.",
            parent=views.label(facts.parent),
            **words,
        )
    else:
        yield _(
            "%(node)s had the lowest f on OPEN: %(f)s, against %(other_f)s for %(other)s.",
            other=views.label(choice.runner_up),
            other_f=views.f(moment.previous[choice.runner_up].f),
            **words,
        )


def _what_followed(views: NodeViews, node: Node) -> Iterator[str]:
    moment = views.moment
    if moment[node].state in moment.setup.problem.goals:
        yield _("It is a goal.")
    elif not reasons.was_expanded(moment, node):
        yield _("It is at the depth limit, so it was not expanded.")
    elif children := reasons.offspring(moment, node):
        yield from _children(views, node, children)
    else:
        yield _("It has no successors.")
    if copies := reasons.skipped_copies(moment, node):
        yield _("Its state is now closed, so OPEN skips %(nodes)s.", nodes=names(views, copies))
    if moment.goal is not None and moment.goal != node:
        yield _("%(node)s is a goal.", node=views.label(moment.goal))


def _children(views: NodeViews, node: Node, children: list[Child]) -> Iterator[str]:
    if any(child.node is not None for child in children):
        yield _("Expanding it gave %(nodes)s.", nodes=names(views, (child.node for child in children)))
    else:
        yield _("Expanding it gave nothing new.")
    yield from _cheaper_paths(
        views, [child for child in children if child.fate in (Fate.REPLACES, Fate.REOPENS)]
    )
    if dropped := [child for child in children if child.fate is Fate.DROPPED]:
        yield _dropped(views, node, dropped)


def _cheaper_paths(views: NodeViews, children: list[Child]) -> Iterator[str]:
    for child in children[:2]:
        assert child.node is not None and child.rival is not None
        words = {
            "node": views.label(child.node),
            "rival": views.label(child.rival),
            "g": views[child.node].g,
            "old": views[child.rival].g,
        }
        if child.fate is Fate.REOPENS:
            yield _(
                "%(node)s is a cheaper path (g = %(g)s, not %(old)s), so it reopens %(rival)s from CLOSED.",
                **words,
            )
        else:
            yield _(
                "%(node)s is a cheaper path (g = %(g)s, not %(old)s), so it replaces %(rival)s on OPEN.",
                **words,
            )
    if rest := children[2:]:
        yield _("Cheaper paths also replace %(nodes)s.", nodes=names(views, (child.rival for child in rest)))


def _dropped(views: NodeViews, node: Node, dropped: list[Child]) -> str:
    moment = views.moment
    rivals = names(views, (child.rival for child in dropped))
    by_cost = moment.setup.repeats in ("update", "reopen") and all(
        child.rival not in (None, moment[node].parent) and moment[child.rival or 0].g <= child.g
        for child in dropped
    )
    if len(dropped) > 1:
        if by_cost:
            return _(
                "%(count)s children were dropped: they reach %(nodes)s at no lower cost.",
                count=len(dropped),
                nodes=rivals,
            )
        return _("%(count)s children were dropped: they repeat %(nodes)s.", count=len(dropped), nodes=rivals)
    move = views.drawing.move_in_words(moment[node].state, dropped[0].state)
    if by_cost:
        return _(
            "%(move)s repeats %(node)s at no lower cost, so that child was dropped.", move=move, node=rivals
        )
    return _("%(move)s repeats %(node)s, so that child was dropped.", move=move, node=rivals)
