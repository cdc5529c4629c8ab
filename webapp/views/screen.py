"""Everything that the search page shows at one place, ready for the templates."""

from dataclasses import replace

from search.algorithms import Discipline
from search.history.snapshot import NodeFacts, Standing
from webapp.loading.steps import Arrival, Progress
from webapp.views.language import _
from webapp.views.lists import by_age, page
from webapp.views.narration.limits import regime
from webapp.views.narration.line_step import finer
from webapp.views.narration.outcome import outcome
from webapp.views.narration.pseudocode import procedure
from webapp.views.narration.step import narrate
from webapp.views.narration.why_next import precedence
from webapp.views.nodes import NodeViews
from webapp.views.scene import Scene
from webapp.views.step_chart import chart
from webapp.views.view_state import Place
from webapp.web.urls import action, link, own, query_of, run_query


class Screen(Scene):
    def __init__(
        self, arrival: Arrival, reached: int, progress: Progress | None = None, veiled: bool = False
    ) -> None:
        """A `veiled` one hides which node is next, so that a class can vote on that."""
        whole, place, timeline = arrival.moment, arrival.place, arrival.moment.timeline
        part = finer(whole, place.line) if place.line else None
        moment = part.moment if part else whole
        if veiled:
            moment.next = None
        if place.node is not None and place.node >= moment.count:
            place = replace(place, node=None)
        shown = place if moment.step == whole.step else Place(node=place.node)
        super().__init__(views := NodeViews(moment, place.node), shown)
        self.step, self.notice, self.progress, self.veiled = whole.step, arrival.notice, progress, veiled
        self.reached = max(whole.step, min(reached, timeline.last_step) if timeline.finished else reached)
        if place.node is not None and self.tree.overview:
            place = replace(place, at=self.tree.focus)  # selecting a neighbour leaves the window still
        self.place = replace(place, play=None)
        self.action, self.choices = action(moment.setup), ",".join(map(str, moment.setup.choices))
        self.link = link(moment.setup, progress.place if progress else self.place)
        self.outcome = outcome(views, arrival.rival)
        self.playing = bool(place.play) and not self.outcome
        self.narration = part.narration if part else narrate(views)
        self.procedure = part.procedure if part else procedure(moment)
        self.lists = [
            by_age(views) if veiled else page(views, Standing.OPEN, moment.open, place.open_from),
            page(views, Standing.CLOSED, moment.closed, place.closed_from),
        ]
        self.figures = moment.figures()
        self.chart = chart(views, self.reached)

        node = self.shown
        self.node = views[node]
        facts = moment[node]
        self.why = self.drawing.formula_working(facts.state) or self.board["why"]
        self.terms, self.own_f = views.terms(facts.g, facts.h, facts.depth), views.f(views.own_f(facts))
        self.choosing = moment.setup.algorithm.discipline is Discipline.CHOSEN
        self.truth = _truth(views, facts)
        # The page may fetch the next step early, unless a press or a wait could change what that shows.
        is_settled = query_of(moment.setup) == run_query(moment.setup) and not self.board.get("unfinished")
        self.ahead = is_settled and not (self.choosing or progress or place.line or "room=" in own(""))
        self.regime = regime(views if moment is whole else NodeViews(whole, truthful=False))
        self.precedence = precedence(views) if moment is whole else ""
        self.born = timeline.born(node)
        self.caption = _("just taken") if node == moment.current else self.node.status


def _truth(views: NodeViews, facts: NodeFacts) -> list[str]:
    """g*, h* and f*, if they are known."""
    if views.true_costs is None:
        return []
    g, h = views.true_costs(facts.state)
    costs = (g, h, None if g is None or h is None else g + h)
    return ["∞" if cost is None else views.drawing.number(cost) for cost in costs]
