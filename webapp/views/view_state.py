"""Where a reader is in a search: the step, and what is selected, unfolded and paged to."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self
from urllib.parse import quote_plus

from search.errors import blaming
from search.given import plain, read_choice, read_whole
from search.options import LARGEST_COUNT
from webapp.jobs.progress import TO_THE_END

SEEKS = ("rise", "reopening", "taken")
MOST_UNFOLDED = 40


@dataclass(frozen=True)
class ViewState:
    step: int | None = None  # None: wherever this session left the setup
    line: int | None = None  # how many of that step's numbered lines have run, if it is taken by lines
    node: int | None = None  # selected
    at: int | None = None  # the node that the tree's window is on
    unfold: tuple[int, ...] = ()
    open_from: int | None = None
    closed_from: int | None = None
    # These three are requests. Loading the view turns them into the fields above.
    seek: str | None = None  # the next such step after `step`
    find: str | None = None  # a typed state
    spot: tuple[int, ...] = ()  # on the overview: a depth, and thousandths along that level
    play: int | None = None  # without JavaScript, the page reloads at the next step

    @classmethod
    def read(cls, values: Mapping[str, str]) -> Self:
        read: dict[str, Any] = {}
        for name in NAMES:
            if text := values.get(name, "").strip():
                with blaming(name):
                    read[name.replace("-", "_")] = _read_value(name, text)
        return cls(**read)

    def at_step(self, step: int) -> Self:
        """The view of another step, with nothing selected."""
        return type(self)(step)

    @property
    def query(self) -> str:
        return "&".join(
            [
                f"{name}={_written(value)}"
                for name, value in zip(NAMES, vars(self).values(), strict=True)
                if value not in (None, ())
            ]
        )


NAMES = tuple(field.name.replace("_", "-") for field in fields(ViewState))


def _written(value: int | str | tuple[int, ...]) -> object:
    if isinstance(value, int):
        return "end" if value == TO_THE_END else value
    return quote_plus(value) if isinstance(value, str) else ".".join(map(str, value))


def read_step(text: str) -> int:
    with blaming("step"):
        return TO_THE_END if plain(text).lower() == "end" else read_whole(text, 0, LARGEST_COUNT)


def _read_value(name: str, text: str) -> object:
    if name == "find":
        return text
    if name == "seek":
        return read_choice(text, SEEKS)
    if name == "step":
        return read_step(text)
    if name in ("unfold", "spot"):
        return tuple(read_whole(part, 0, LARGEST_COUNT) for part in text.split(".")[-MOST_UNFOLDED:])
    return read_whole(text, 0, LARGEST_COUNT)
