"""The two pictures of a search at one place: its tree and its board."""

from typing import Self

from search.history.counting import Column
from search.history.snapshot import Moment
from webapp.views.nodes import NodeViews
from webapp.views.tree.cards import tree
from webapp.views.view_state import Place
from webapp.web.urls import link


class Scene:
    only: Column | None = None  # in a comparison, the expansions that the other side does not make

    def __init__(self, views: NodeViews, place: Place) -> None:
        moment = views.moment
        self.views, self.drawing, self.setup, self.step = views, views.drawing, moment.setup, moment.step
        self.tree = tree(views, place)
        self.shown = next(node for node in (place.node, moment.goal, moment.current, 0) if node is not None)
        self.board = self.drawing.board(moment, self.shown)

    @classmethod
    def for_question(cls, moment: Moment, selected: int | None = None) -> Self:
        """For a question: it does not tell which node is next, nor any true cost."""
        blind = Moment(moment.setup, moment.timeline, moment.step)
        blind.next = None
        return cls(NodeViews(blind, selected, truthful=False), Place(node=selected))

    @property
    def picture(self) -> str:
        return link(self.setup, page="picture")
