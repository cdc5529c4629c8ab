"""The built-in examples of every kind, each read once."""

from functools import cache
from typing import NamedTuple

from search.given import Given, Pairs
from search.options import OPTIONS, read_option
from search.setup import Setup
from webapp.services import services
from webapp.views.language import gettext
from webapp.views.problems import drawing_class, drawing_of
from webapp.views.problems.base import Example
from webapp.web.urls import setup_url


class Offer(NamedTuple):
    example: Example
    address: str


def offers(kind: str, page: str) -> list[Offer]:
    return [Offer(example, setup_url(setup, page=page)) for example, setup in _examples(kind)]


def problem_title(setup: Setup) -> str:
    identity = setup.problem.identity
    for example, built_in in _examples(setup.kind):
        if built_in.problem.identity == identity:
            return gettext(example.title)
    return drawing_of(setup).title()


def over_first_example(options: Pairs) -> Pairs:
    """Options that give no problem of their own change the first example of their kind."""
    given = Given(options)
    kind = read_option(given, "problem")
    drawing = drawing_class(kind)
    if {"source", "source-id", drawing.editor.file_option} & set(given.names):
        return options
    first = _options(kind, drawing.examples[0])
    return (*(pair for pair in first if pair[0] not in dict(options)), *options)


def with_example(options: Pairs) -> Pairs:
    """A link with no options, or with only a kind of problem, opens an example."""
    return over_first_example(options) if not options or "problem" in dict(options) else options


def read_all() -> None:
    """Do it now, so that the first page does not wait."""
    for kind in OPTIONS["problem"].choices:
        _examples(kind)


def _examples(kind: str) -> list[tuple[Example, Setup]]:
    return _read(kind, services().settings.node_cap)


@cache
def _read(kind: str, node_cap: int) -> list[tuple[Example, Setup]]:
    return [(example, Setup(_options(kind, example), node_cap)) for example in drawing_class(kind).examples]


def _options(kind: str, example: Example) -> Pairs:
    return tuple({"problem": kind, **example.options}.items())
