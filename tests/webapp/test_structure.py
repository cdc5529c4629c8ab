"""Rules about the code itself: the schema has its migrations, and imports run one way."""

import ast

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.support.searches import ROOT
from webapp.services import services_of
from webapp.storage.tables import metadata


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.storage
def test_the_migrations_build_exactly_the_declared_tables(make_app):
    with services_of(make_app()).database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("search", ("webapp", "flask", "werkzeug", "jinja2", "sqlalchemy")),
        ("webapp/views", ("webapp.pages",)),
        ("webapp/storage", ("webapp.pages", "webapp.views", "flask")),
        ("webapp/jobs", ("webapp.pages", "webapp.views", "webapp.storage", "flask")),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    imports = [(path.name, name) for path in (ROOT / folder).rglob("*.py") for name in imported_by(path)]
    assert imports
    assert [each for each in imports if each[1].startswith(forbidden)] == []
