"""The course: one lesson for each file in content/."""

from pathlib import Path

from webapp.pages.lessons.reader import read_lessons

CONTENT = Path(__file__).parent / "content"
LESSONS = read_lessons(CONTENT)
