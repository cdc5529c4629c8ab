"""The app factory."""

from flask import Flask

from webapp.pages.api import routes as api
from webapp.pages.by_hand import routes as by_hand
from webapp.pages.compare import routes as compare
from webapp.pages.export import routes as export
from webapp.pages.help import routes as reference
from webapp.pages.heuristics import routes as heuristics
from webapp.pages.images import routes as picture
from webapp.pages.lessons import routes as lessons
from webapp.pages.practice import routes as practice
from webapp.pages.rooms import routes as rooms
from webapp.pages.search import routes as search
from webapp.pages.setup import routes as setup
from webapp.pages.worksheet import routes as worksheet
from webapp.server.middleware import wrapped
from webapp.services import Services
from webapp.settings import MAX_REQUEST_BYTES, Settings
from webapp.views import examples, templating
from webapp.views import language as languages
from webapp.views.messages import explain
from webapp.web import errors
from webapp.web import session as security
from webapp.web import urls as links
from webapp.web.read_only import end_of_waiting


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
        page_url=links.page_url,
        setup_url=links.setup_url,
        setup_query=links.setup_query,
        language_url=links.language_url,
        public_url=links.public_url,
        is_loopback_only=links.is_loopback_only,
        sticky_params=links.sticky_params,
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
