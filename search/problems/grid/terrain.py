"""A map: what each cell costs to enter. Cells are numbered row by row from the top left."""

from dataclasses import dataclass
from typing import Self

LONGEST_SIDE = 1024
WALL, FREE = 0, 1
SYMBOLS = b"#.23456789"  # by cost

_TO_COSTS = bytes.maketrans(SYMBOLS, bytes(range(len(SYMBOLS))))
_TO_SYMBOLS = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS)


@dataclass(frozen=True)
class Terrain:
    width: int
    height: int
    costs: bytes  # WALL, or 1 to 9

    @classmethod
    def of(cls, rows: list[str]) -> Self:
        """From rows of equal length that hold only SYMBOLS."""
        return cls(len(rows[0]), len(rows), "".join(rows).encode().translate(_TO_COSTS))

    @property
    def text(self) -> str:
        symbols, width = self.costs.translate(_TO_SYMBOLS).decode(), self.width
        return "\n".join(symbols[first : first + width] for first in range(0, len(symbols), width))

    @property
    def size(self) -> str:
        return f"{self.width}×{self.height}"

    @property
    def is_flat(self) -> bool:
        """Whether every cell that is not a wall costs 1."""
        return not any(cost in self.costs for cost in range(FREE + 1, len(SYMBOLS)))

    def place(self, cell: int) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def name(self, cell: int) -> str:
        return f"{cell % self.width},{cell // self.width}"

    def ends(self) -> tuple[int, int]:
        """The first and the last cell that is not a wall."""
        return len(self.costs) - len(self.costs.lstrip(b"\0")), len(self.costs.rstrip(b"\0")) - 1
