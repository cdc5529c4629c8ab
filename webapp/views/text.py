"""Fitting text into drawings."""


def text_width(text: str, size: int = 12) -> int:
    """A generous guess at a text's width, for a server that cannot measure the reader's font."""
    return round(size * (0.6 * len(text) + (0 if text.isascii() else 0.4 * sum(c > "\u2e7f" for c in text))))


def shortened(name: str, longest: int = 18) -> str:
    """A name with its middle left out if a card cannot hold it."""
    return name if len(name) <= longest else f"{name[:11]}…{name[12 - longest :]}"
