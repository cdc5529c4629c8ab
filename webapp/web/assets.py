"""URLs of static files. Each contains a hash of the file, so browsers may keep it for a year."""

from functools import cache
from hashlib import sha256

from flask import request
from markupsafe import Markup

from webapp.views.templating import FILES

STATIC = FILES / "static"
MAX_AGE_SECONDS = 365 * 24 * 3600


def asset(name: str) -> str:
    return f"{request.script_root}/static/{name}?v={_file_hash(name)}"


def styles(*sheets: str) -> Markup:
    """Links to these stylesheets. A kind of problem need not have one."""
    link = Markup('<link rel="stylesheet" href="{}">')
    return Markup().join(link.format(asset(f"css/{sheet}.css")) for sheet in sheets if _exists(sheet))


@cache
def _exists(sheet: str) -> bool:
    return not sheet.startswith("problems/") or (STATIC / f"css/{sheet}.css").exists()


@cache
def _file_hash(name: str) -> str:
    return sha256((STATIC / name).read_bytes()).hexdigest()[:8]
