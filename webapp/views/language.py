"""The current language, and translation into it."""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from search.errors import blaming
from search.given import read_choice

LANGUAGES = {"en": "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文"}
CATALOGUES = Path(__file__).parents[1] / "translations"

_current = ContextVar("language", default="en")


def language() -> str:
    return _current.get()


def set_language(code: str) -> None:
    """Use this language in the current request or command. Raises BadInput for an unknown one."""
    with blaming("lang"):
        _current.set(code if code in LANGUAGES else closest(code) or read_choice(code, LANGUAGES))


def gettext(message: str) -> str:
    return _translations(_current.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(_current.get()).ngettext(singular, plural, count)


def _(message: str, /, **details: object) -> str:
    return gettext(message) % details


def listed(items: Iterable[str]) -> str:
    """Items as a sentence lists them: “S1, S2 and S3”."""
    return format_list(list(items), locale=_locale(_current.get()))


def sentences(parts: Iterable[str]) -> str:
    return (" " if _current.get() == "en" else "").join(parts)


def closest(tag: str) -> str | None:
    """Which of our languages a browser's tag means. Chinese goes by script: zh-TW is Traditional."""
    try:
        locale = Locale.parse(tag.replace("_", "-"), sep="-")
    except (ValueError, UnknownLocaleError):
        return None
    if locale.language == "zh":
        return "zh-Hant" if locale.script == "Hant" else "zh-Hans"
    return locale.language if locale.language in LANGUAGES else None


@cache
def _locale(code: str) -> Locale:
    return Locale.parse("en-GB" if code == "en" else code, sep="-")


@cache
def _translations(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
