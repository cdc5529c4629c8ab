"""Generated problems of any size, for tests and benchmarks."""


def empty_grid(side):
    """A square grid with no walls, crossed from corner to corner in 2 × (side − 1) moves."""
    rows = "\n".join(["." * side] * side)
    return {
        "problem": "grid",
        "source": rows,
        "start": "0,0",
        "goal": f"{side - 1},{side - 1}",
        "diagonal": "none",
    }


def lattice(rows, columns):
    """The text of a graph whose nodes form a grid, with the start and the goal in opposite corners."""
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    edges = [f"v{r}_{c} -- v{r + 1}_{c} {1 + (r * c) % 7}" for r, c in cells if r + 1 < rows]
    edges += [f"v{r}_{c} -- v{r}_{c + 1} {1 + (r + c) % 5}" for r, c in cells if c + 1 < columns]
    return "\n".join(["start v0_0", f"goal v{rows - 1}_{columns - 1}", *edges])
