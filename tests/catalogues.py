"""Finds every translatable sentence. `python -m tests.catalogues` brings the .po files up to date."""

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from tests.support import ROOT
from webapp.languages import CATALOGUES

KEYWORDS = {**DEFAULT_KEYWORDS, "phrase": None, "BadInput": None, "TooLarge": None}
CHINESE = ("zh-Hans", "zh-Hant")


def source_messages():
    found = Catalog()
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    for folder in ("search", "webapp", "templates"):
        for name, _, message, _, _ in extract_from_dir(
            ROOT / folder, methods, {"**.html": {"silent": "false"}}, KEYWORDS
        ):
            found.add(message, locations=[(f"{folder}/{name}", None)])
    return found


def read_catalogue(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file)


def write_catalogue(code, catalogue):
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=None, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    for code in CHINESE:
        catalogue = read_catalogue(code)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(code, catalogue)
        print(code, "lacks", sum(1 for message in catalogue if message.id and not message.string))
