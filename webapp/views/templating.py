"""The one Jinja environment. Each language has its own compiled copy of the templates."""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

import segno
from flask import Flask, request, url_for
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from webapp.views.language import LANGUAGES, gettext, language, ngettext

_PACKAGE = Path(__file__).parents[1]
# A wheel carries both folders inside the package; a checkout has them beside it.
FILES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

_YEAR = 365 * 24 * 3600

environment = Environment(
    loader=FileSystemLoader(FILES / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.i18n"],
)
environment.install_gettext_callables(gettext, ngettext, newstyle=True)  # type: ignore[attr-defined]
environment.globals["language"] = language
environment.filters["thousands"] = "{:,}".format


def _with_own_ids(markup: Markup, prefix: str) -> Markup:
    """For a second copy of a panel on one page. Users' text cannot match: its quotes are escaped."""
    return Markup(str(markup).replace(' id="', f' id="{prefix}').replace('href="#', f'href="#{prefix}'))


def _qr(address: str, title: str) -> Markup:
    return Markup(
        segno.make_qr(address).svg_inline(omitsize=True, svgclass="qr", lineclass=None, border=3, title=title)
    )


environment.filters.update(with_own_ids=_with_own_ids, qr=_qr)


class _WhileCompiling(Extension):
    """Pastes in what a template includes, and turns `_("fixed text")` into the translated text itself.

    Each saves a tenth of a step's time.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        def pasted(include: re.Match[str]) -> str:
            text = (FILES / "templates" / include[1]).read_text("utf-8")
            return "{% with %}" + self.preprocess(text, include[1]) + "{% endwith %}"

        return re.sub(r'{% include "([\w/.]+)" %}', pasted, source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        tokens: list[Token] = []
        for token in stream:
            tokens.append(token)
            match tokens[-4:]:
                case [
                    Token(_, "name", "_"),
                    Token(_, "lparen", _),
                    Token(line, "string", text),
                    Token(_, "rparen", _),
                ]:
                    tokens[-4:] = [Token(line, "string", gettext(text))]
        return iter(tokens)


@cache
def _environment_for(code: str) -> Environment:
    return environment.overlay(extensions=[_WhileCompiling], cache_size=-1)


def render(template: str, /, **context: object) -> Markup:
    return Markup(_environment_for(language()).get_template(template).render(context))


def render_page(template: str, /, **context: object) -> Markup:
    """A whole page or, for htmx, only its `live` block."""
    if "HX-Request" not in request.headers:
        return render(template, **context)
    page = _environment_for(language()).get_template(template)
    return Markup("".join(page.blocks["live"](page.new_context(context))))


def install(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _YEAR  # safe, because `asset` names the content
    environment.globals.update(
        url_for=url_for, asset=_asset, styles=_styles, languages=LANGUAGES, request=request
    )


def _asset(name: str) -> str:
    return f"{request.script_root}/static/{name}?v={_fingerprint(name)}"


def _styles(*sheets: str) -> Markup:
    """Links to these stylesheets. A kind of problem need not have one."""
    link = Markup('<link rel="stylesheet" href="{}">')
    return Markup().join(link.format(_asset(f"css/{sheet}.css")) for sheet in sheets if _is_due(sheet))


@cache
def _is_due(sheet: str) -> bool:
    return not sheet.startswith("problems/") or (FILES / f"static/css/{sheet}.css").exists()


@cache
def _fingerprint(name: str) -> str:
    return sha256((FILES / "static" / name).read_bytes()).hexdigest()[:8]
