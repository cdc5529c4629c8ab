"""The app factory."""

from flask import Flask

from webapp import languages, links, security, templating
from webapp.middleware import wrapped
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
    rooms,
    search,
    setup,
    worksheet,
)
from webapp.services import Services
from webapp.settings import MAX_REQUEST_BYTES, Settings
from webapp.views import examples
from webapp.views.messages import explain
from webapp.visiting import end_of_waiting


def create_app(settings: Settings | None = None) -> Flask:
    app = Flask(__name__, static_folder=templating.FILES / "static")
    services = app.extensions["searchlab"] = Services(settings or Settings.from_environment())
    app.config.update(
        SESSION_COOKIE_SECURE=services.settings.origin.startswith("https:"),
        SESSION_COOKIE_PATH=services.settings.prefix or "/",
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
        is_private=links.is_private,
        kept_in_links=links.kept_in_links,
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
        rooms,
        picture,
        reference,
        api,
        errors,
    ):
        app.register_blueprint(page.blueprint)
    with app.app_context():
        examples.read_all()
    app.wsgi_app = wrapped(app.wsgi_app, services)  # type: ignore[method-assign,assignment]
    return app
