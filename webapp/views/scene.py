"""The two pictures of a search at one step: its tree and its board."""

from typing import Self

from search.history.counting import Column
from search.history.snapshot import Snapshot
from webapp.views.nodes import NodeViews
from webapp.views.tree.cards import tree
from webapp.views.view_state import ViewState


class Scene:
    only: Column | None = None  # in a comparison, the expansions that the other side does not make

    def __init__(self, views: NodeViews, view_state: ViewState) -> None:
        snapshot = views.snapshot
        self.views, self.drawing, self.setup, self.step = views, views.drawing, snapshot.setup, snapshot.step
        self.tree = tree(views, view_state)
        self.shown = next(
            node for node in (view_state.node, snapshot.goal, snapshot.current, 0) if node is not None
        )
        self.board = self.drawing.board(snapshot, self.shown)

    @classmethod
    def for_question(cls, snapshot: Snapshot, selected: int | None = None) -> Self:
        """For a question: it does not tell which node is next, nor any true cost."""
        blind = Snapshot(snapshot.setup, snapshot.timeline, snapshot.step)
        blind.next = None
        return cls(NodeViews(blind, selected), ViewState(node=selected))
