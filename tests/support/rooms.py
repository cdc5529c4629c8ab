"""What a student does in a room."""

from tests.support.student import HTMX, Page


def vote(student, presenter, node, number=1):
    """Votes for `node` in question `number` of the presenter's room, and returns the reply's message."""
    return Page(student.post(f"{presenter.room}/vote", {"number": number, "node": node}, HTMX)).text("span")
