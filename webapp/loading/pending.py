"""A worker's result, or what a page shows in its place."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from search.errors import BadInput
from webapp.jobs.pool import Busy
from webapp.jobs.progress import JobProgress
from webapp.views.language import _
from webapp.views.messages import doing, explain

Result = TypeVar("Result", covariant=True)


@dataclass(frozen=True)
class Awaited(Generic[Result]):
    result: Result | None = None
    doing: str = ""
    percent: int = 0
    error: str = ""

    def meanwhile(self) -> "Awaited[Any]":
        """The same wait, for something that needs this result first."""
        return Awaited(None, self.doing, self.percent, self.error)


def awaited(fetch: Callable[[], Result | JobProgress]) -> Awaited[Result]:
    try:
        found = fetch()
    except Busy:
        return Awaited(doing=_("The server is busy. Waiting for a turn…"))
    except BadInput as refusal:
        return Awaited(error=explain(refusal))
    return (
        Awaited(doing=doing(found), percent=found.percent)
        if isinstance(found, JobProgress)
        else Awaited(found)
    )
