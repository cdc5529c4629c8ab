"""Every POST is checked, and a cookie is checked for its age on every request."""

import time
from datetime import timedelta

from tests.support.searches import LECTURE
from tests.support.student import Student


def test_a_new_route_is_checked_without_asking(make_app):
    app, calls = make_app(), []
    app.add_url_rule("/new", "new", lambda: calls.append(1) or "", methods=["POST", "DELETE"])
    student = Student(app)
    assert student.post("/new", {"csrf": "forged"}).status_code == 403
    assert student.client.delete("/new").status_code == 403
    assert calls == []
    assert student.post("/new", {}).status_code == 200
    assert calls == [1]


def test_only_the_api_and_the_setup_form_opt_out(shared_app):
    exempt = {name for name, route in shared_app.view_functions.items() if hasattr(route, "csrf_exempt")}
    assert exempt == {"api.solve", "api.audit", "api.optimal", "setup.submit"}


def test_a_cookie_past_its_age_is_refused_even_after_it_was_accepted(student, monkeypatch):
    assert student.send(LECTURE, step=1).status_code == 200
    later = time.time() + timedelta(days=366).total_seconds()
    monkeypatch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _signer: int(later))
    assert student.send(LECTURE, step=2).status_code == 403
