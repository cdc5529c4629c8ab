"""The app factory."""

from flask import Flask

from webapp import languages, links, security, templating
from webapp.pages import (
    api,
    by_hand,
    compare,
    errors,
    export,
    heuristics,
    lessons,
    picture,
    practice,
    reference,
    search,
    setup,
    worksheet,
)
from webapp.services import Services
from webapp.settings import MAX_REQUEST_BYTES, Settings
from webapp.timing import timed
from webapp.views import examples
from webapp.views.messages import explain
from webapp.visiting import end_of_waiting


def create_app(settings: Settings | None = None) -> Flask:
    app = Flask(__name__, static_folder=templating.FILES / "static")
    services = app.extensions["searchlab"] = Services(settings or Settings.from_environment())
    app.config.update(
        SECRET_KEY=services.database.secret(),
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
    )
    templating.install(app)
    templating.environment.globals.update(
        own=links.own,
        link=links.link,
        carried=links.carried,
        in_language=links.in_language,
        shared=links.shared,
        explain=explain,
    )
    languages.install(app)
    security.install(app)
    app.after_request(end_of_waiting)
    for page in (
        search,
        setup,
        heuristics,
        compare,
        by_hand,
        export,
        practice,
        worksheet,
        lessons,
        picture,
        reference,
        api,
        errors,
    ):
        app.register_blueprint(page.blueprint)
    with app.app_context():
        examples.read_all()
    app.wsgi_app = timed(app.wsgi_app)  # type: ignore[method-assign,assignment]
    return app
