"""The setup as a form: text that may still be wrong, and the controls that apply to it."""

from dataclasses import dataclass
from typing import Self

from search.algorithms import ALGORITHMS
from search.errors import BadInput
from search.options import OPTIONS, Option
from search.setup import Setup, applies
from webapp.links import encode, link, options_of, read_setup
from webapp.views.examples import Offer, offers
from webapp.views.messages import explain
from webapp.views.problems import DRAWINGS, drawing_class

_CONVENTIONS = (
    "ties",
    "moves",
    "successors",
    "repeats",
    "goal-test",
    "depth-limit",
    "keep",
    "bound",
    "node-limit",
)


@dataclass(frozen=True)
class Control:
    option: Option
    value: str
    error: str


class SetupForm:
    def __init__(self, fields: dict[str, str]) -> None:
        self.fields = fields
        fields.pop("choices", None)  # they belong to one run, and any change starts another
        self.refusal: BadInput | None = None
        self.setup: Setup | None = None
        self.kind = fields["problem"] if fields.get("problem") in DRAWINGS else "tiles"
        self.algorithm = ALGORITHMS.get(fields.get("algorithm", ""), ALGORITHMS["astar"])
        self.algorithms = ALGORITHMS.values()
        self.kinds = OPTIONS["problem"].choices
        self.drawing = drawing_class(self.kind)
        self.editor = self.drawing.editor(fields)

    @classmethod
    def of(cls, setup: Setup) -> Self:
        form = cls(dict(setup.options))
        form.setup = setup
        if setup.repeats == setup.default_repeats:
            del form.fields["repeats"]  # so that it follows the next algorithm chosen
        return form

    def spread(self) -> Self:
        """Ready for editing. The search page's menus go without: a large map is slow to spread."""
        assert self.setup
        self.editor.spread(self.setup.problem)
        return self

    def options(self) -> list[tuple[str, str]]:
        """The fields, without those left over from another algorithm or kind of problem."""
        return [
            (name, value) for name, value in self.fields.items() if applies(name, self.kind, self.algorithm)
        ]

    def checked(self) -> Self:
        try:
            self.setup = read_setup(self.options())
        except BadInput as refusal:
            self.refusal = refusal
        return self

    @property
    def base(self) -> str:
        """The whole setup in one hidden field, for a small form that changes a part of it."""
        assert self.setup
        return encode(
            pair for pair in options_of(self.setup) if pair[0] != "repeats" or "repeats" in self.fields
        )

    @property
    def message(self) -> str:
        return explain(self.refusal) if self.refusal else ""

    def control(self, name: str) -> Control:
        refusal = self.refusal
        at_fault = refusal and name in (
            refusal.option,
            refusal.option == "source" and self.editor.file_option,
        )
        error = explain(refusal, with_option=False) if refusal and at_fault else ""
        return Control(OPTIONS[name], self.fields.get(name, OPTIONS[name].default or ""), error)

    @property
    def heuristic(self) -> str:
        return self.setup.problem.heuristic if self.setup else self.fields.get("heuristic", "")

    @property
    def parameters(self) -> list[Control]:
        """The options that belong to the chosen algorithm."""
        return [self.control(name) for name in self.algorithm.takes if name != "choices"]

    @property
    def conventions(self) -> list[Control]:
        return [self.control(name) for name in _CONVENTIONS if applies(name, self.kind, self.algorithm)]

    def examples(self, kind: str) -> list[Offer]:
        return offers(kind)

    @property
    def editor_link(self) -> str:
        assert self.setup
        return link(self.setup, page="setup")
