"""Fitting text into drawings."""


def text_width(text: str, size: int = 12) -> int:
    """A high estimate of the text's width in pixels. The server cannot measure the browser's font."""
    return round(size * (0.6 * len(text) + (0 if text.isascii() else 0.4 * sum(c > "\u2e7f" for c in text))))


def shortened(name: str, longest: int = 18) -> str:
    """The name, with its middle replaced by "…" if it is longer than `longest`."""
    return name if len(name) <= longest else f"{name[:11]}…{name[12 - longest :]}"
