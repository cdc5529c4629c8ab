"""The built-in examples of every kind of problem."""

from search.given import Given, Pairs
from search.options import OPTIONS, read_option
from search.setup import Setup
from webapp.views.language import gettext
from webapp.views.problems import drawing_class, drawing_of
from webapp.views.problems.base import Example


class Examples:
    """Each example with its setup, read once when the app starts."""

    def __init__(self, node_cap: int) -> None:
        self.by_kind = {
            kind: [(each, Setup(_options(kind, each), node_cap)) for each in drawing_class(kind).examples]
            for kind in OPTIONS["problem"].choices
        }

    def problem_title(self, setup: Setup) -> str:
        """The title of the example with this problem, or else the problem in a few words."""
        identity = setup.problem.identity
        for example, built_in in self.by_kind[setup.kind]:
            if built_in.problem.identity == identity:
                return gettext(example.title)
        return drawing_of(setup).title()


def over_default_example(options: Pairs) -> Pairs:
    """If the options give no problem, apply them to the default example of their kind."""
    given = Given(options)
    kind = read_option(given, "problem")
    drawing = drawing_class(kind)
    if {"source", "source-id", drawing.editor.file_option} & set(given.names):
        return options
    default = _options(kind, drawing.examples[0])
    return (*(pair for pair in default if pair[0] not in dict(options)), *options)


def with_example(options: Pairs) -> Pairs:
    """A link with no options, or with only a kind of problem, opens an example."""
    return over_default_example(options) if not options or "problem" in dict(options) else options


def _options(kind: str, example: Example) -> Pairs:
    return tuple({"problem": kind, **example.options}.items())
