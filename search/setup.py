"""A Setup: everything that fixes a search, read from options and written back as options."""

from collections.abc import Iterable
from fractions import Fraction

from search.algorithms import ALGORITHMS, Algorithm
from search.errors import BadInput, blaming, excerpt
from search.evaluation import Evaluation
from search.given import Given, Pairs, plain
from search.options import LARGEST_COUNT, OPTIONS
from search.problems import problem_class

_ALGORITHM_OPTIONS = {name for algorithm in ALGORITHMS.values() for name in algorithm.takes}


def applies(name: str, kind: str, algorithm: Algorithm) -> bool:
    """Whether an option means anything for this kind of problem and this algorithm."""
    if OPTIONS[name].problems:
        return kind in OPTIONS[name].problems
    return name not in _ALGORITHM_OPTIONS or name in algorithm.takes


class Setup:
    """Never changed once read. Two setups are equal when they spell out the same options."""

    def __init__(self, pairs: Iterable[tuple[str, str]], node_cap: int = LARGEST_COUNT) -> None:
        pairs = list(pairs)
        _refuse_unknown(name for name, _ in pairs)
        given = Given(pairs)
        if given.one("source-id"):
            with blaming("source-id"):
                raise BadInput("It names a problem stored on a server. Give the problem's text instead.")
        values = _read_values(given)

        self.kind = values["problem"]
        self.algorithm = ALGORITHMS[values["algorithm"]]
        _refuse_inapplicable(given, self.kind, self.algorithm)
        values = {name: value for name, value in values.items() if applies(name, self.kind, self.algorithm)}
        self.problem = problem_class(self.kind).read(given)

        self.f = values.get("f", self.algorithm.f)
        self.weight = Fraction(values.get("weight", 1))
        self.evaluation = Evaluation.of(self.f, self.weight, self.problem.unit)
        self.ties = values["ties"]
        self.goal_test = values["goal-test"]
        self.depth_limit = int(values["depth-limit"]) if "depth-limit" in values else None
        self.default_repeats = self.algorithm.default_repeats(self.f, limited=self.depth_limit is not None)
        self.repeats = values.setdefault("repeats", self.default_repeats)
        self.node_limit = min(int(values["node-limit"]), node_cap)
        values["node-limit"] = str(self.node_limit)
        self.refused = self.problem.unsolvable and values["search-anyway"] == "no"
        if self.refused or not self.problem.unsolvable:
            del values["search-anyway"]

        spelled = [*values.items(), *self.problem.options]
        self.options: Pairs = tuple(sorted(spelled, key=lambda pair: list(OPTIONS).index(pair[0])))
        self._hash = hash(self.options)

    @property
    def source(self) -> str:
        return dict(self.options).get("source", "")

    def changed(self, changes: dict[str, str]) -> "Setup":
        """This setup with some options replaced; an empty value restores the default."""
        return Setup([*(pair for pair in self.options if pair[0] not in changes), *changes.items()])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Setup) and self.options == other.options

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Setup"], tuple[Pairs]]:
        return Setup, (self.options,)


def _refuse_unknown(names: Iterable[str]) -> None:
    for name in names:
        if name not in OPTIONS:
            raise BadInput(
                "There is no option “%(name)s”. The options are: %(names)s.",
                name=excerpt(name),
                names=", ".join(OPTIONS),
            )


def _read_values(given: Given) -> dict[str, str]:
    """Every option that is not a problem's own, given or by default."""
    values = {}
    for name, option in OPTIONS.items():
        if option.problems:
            continue
        text = given.one(name)
        if text is not None and (option.default or option.choices or plain(text).lower() != "none"):
            with blaming(name):
                values[name] = option.read(text)
        elif option.default:
            values[name] = option.default
    return values


def _refuse_inapplicable(given: Given, kind: str, algorithm: Algorithm) -> None:
    """Ignoring `f=h` under A* would answer a different question from the one asked."""
    for name in given.names:
        if applies(name, kind, algorithm):
            continue
        with blaming(name):
            value = OPTIONS[name].read(given.all(name)[0])
            if value == OPTIONS[name].default or (name, value) == ("f", algorithm.f):
                continue
            owners = OPTIONS[name].problems or [
                each.name for each in ALGORITHMS.values() if name in each.takes
            ]
            raise BadInput("It applies only to: %(owners)s.", owners=", ".join(owners))
