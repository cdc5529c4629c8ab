"""The built-in server, tested with raw HTTP over loopback."""

import socket
import threading
from contextlib import contextmanager
from http.client import HTTPResponse

import pytest
import uvicorn
from sqlalchemy import event

from tests.support.student import Presenter
from webapp.server.run import server_config
from webapp.services import services_of
from webapp.settings import MAX_REQUEST_BYTES

FORM = "Content-Type: application/x-www-form-urlencoded"
ONE_MOVE = b"start=123456708&goal=ordered"
H2C = ["Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA"]


class Client:
    """One kept-alive connection, which sends exactly the bytes that it is given."""

    def __init__(self, connection):
        self.connection = connection

    def send(self, target, headers=(), body=b""):
        head = "\r\n".join([f"{target} HTTP/1.1", "Host: localhost", *headers, "", ""])
        self.connection.sendall(head.encode() + body)

    def receive(self):
        reply = HTTPResponse(self.connection)
        reply.begin()
        reply.text = reply.read().decode()
        return reply

    def get(self, path, headers=()):
        self.send(f"GET {path}", headers)
        return self.receive()

    def post(self, path, body, headers=()):
        self.send(f"POST {path}", [FORM, f"Content-Length: {len(body)}", *headers], body)
        return self.receive()


@contextmanager
def serving(app):
    """Serves the app as `searchlab serve` does, on a thread named "event loop". Yields `connect`."""
    server, connections = uvicorn.Server(server_config(app)), []

    def connect():
        connections.append(socket.create_connection(listener.getsockname(), timeout=60))
        return Client(connections[-1])

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], name="event loop")
        thread.start()
        try:
            yield connect
        finally:
            for connection in connections:
                connection.close()
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def connect(shared_app):
    with serving(shared_app) as connect:
        yield connect


@pytest.fixture
def seen(shared_app, monkeypatch):
    """The WSGI environment of each request that reaches the app."""
    environs, app = [], shared_app.wsgi_app

    def record(environ, start_response):
        environs.append(environ)
        return app(environ, start_response)

    monkeypatch.setattr(shared_app, "wsgi_app", record)
    return environs


def solved(reply):
    return reply.status == 200 and "123456708" in reply.text.replace(",", "").replace(" ", "")


@pytest.mark.parametrize("position", [0, 1, 2])
def test_the_session_is_found_in_any_of_several_cookie_headers(connect, position):
    client = connect()
    first = client.get("/setup")
    cookies = ["theme=dark", "other=1"]
    cookies.insert(position, first.headers["Set-Cookie"].split(";")[0])
    second = client.get("/setup", [f"Cookie: {cookie}" for cookie in cookies])
    assert "Set-Cookie" not in second.headers


def test_other_repeated_headers_are_joined_with_commas(connect, seen):
    connect().get("/healthz", ["Accept-Language: zh", "accept-language: en;q=0.5"])
    assert seen[0]["HTTP_ACCEPT_LANGUAGE"] == "zh, en;q=0.5"


def test_a_header_that_is_sent_twice_with_one_value_counts_once(connect):
    assert solved(connect().post("/api/solve", ONE_MOVE, [FORM]))


def test_a_header_with_an_underscore_is_not_taken_for_one_with_a_hyphen(connect, seen):
    connect().get("/healthz", ["Accept-Language: zh", "Accept_Language: en"])
    assert seen[0]["HTTP_ACCEPT_LANGUAGE"] == "zh"


@pytest.mark.parametrize(
    "upgrade",
    [
        H2C,
        ["Connection: upgrade", "Upgrade: websocket"],
        ["Connection: keep-alive", "Connection: Upgrade", "UPGRADE: TLS/1.2", "Upgrade: other"],
        ["Connection: close, Upgrade", "Upgrade: h2c"],
        ["Connection: Upgrade", "Upgrade:"],
        ["Upgrade: h2c"],
    ],
)
def test_a_post_with_an_upgrade_header_keeps_its_body(connect, seen, upgrade):
    assert solved(connect().post("/api/solve", ONE_MOVE, upgrade))
    assert len(seen) == 1


def test_a_body_that_comes_after_the_upgrade_headers_is_kept(connect):
    client = connect()
    client.send("POST /api/solve", [FORM, f"Content-Length: {len(ONE_MOVE)}", "Expect: 100-continue", *H2C])
    assert client.connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    client.connection.sendall(ONE_MOVE)
    assert solved(client.receive())


@pytest.mark.parametrize("upgrade", [[], H2C])
def test_a_chunked_body_is_read(connect, upgrade):
    client = connect()
    chunks = b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (ONE_MOVE[:9], ONE_MOVE[9:], b""))
    client.send("POST /api/solve", [FORM, "Transfer-Encoding: chunked", *upgrade], chunks)
    assert solved(client.receive())


def test_the_connection_still_works_after_an_upgrade_header(connect):
    client = connect()
    assert client.get("/healthz", H2C).status == 200
    assert solved(client.post("/api/solve", ONE_MOVE, H2C))
    assert solved(client.post("/api/solve", ONE_MOVE))


def test_the_connect_method_is_refused(connect):
    client = connect()
    client.send("CONNECT /healthz", H2C)
    assert client.receive().status == 405


def test_a_body_over_the_limit_is_refused_before_all_of_it_arrives(connect):
    client = connect()
    declared = f"Content-Length: {10 * MAX_REQUEST_BYTES}"
    client.send("POST /api/solve", [FORM, declared], b"1" * (MAX_REQUEST_BYTES + 1))
    assert client.receive().status == 413


def test_unfinished_uploads_do_not_block_other_requests(connect):
    for _ in range(40):  # more than the server has threads
        connect().send("POST /api/solve", [FORM, "Content-Length: 100"], b"start=")
    assert connect().get("/healthz").status == 200


def test_a_reply_has_one_date_header(connect):
    assert len(connect().get("/static/css/base.css").headers.get_all("Date")) == 1


def test_a_poll_of_an_unchanged_room_does_not_reach_the_app(connect, shared_app, seen, monkeypatch):
    monkeypatch.setattr(services_of(shared_app).rooms, "is_unchanged", lambda code, version: True)
    reply = connect().get("/r/ABCDE/since/1")
    assert reply.status == 200
    assert reply.text == ""
    assert reply.headers["HX-Reswap"] == "none"
    assert seen == []


@pytest.mark.parametrize("cache_expires", ["before the check", "just after the check"])
def test_no_sql_runs_on_the_event_loop(make_app, monkeypatch, cache_expires):
    app, threads = make_app(), set()
    presenter, services = Presenter(app), services_of(app)
    version = services.rooms.find(presenter.code).version
    # The cache is empty, as it is when the room's entry has expired.
    monkeypatch.setattr(services.rooms, "_recent_states", {})
    if cache_expires == "just after the check":
        monkeypatch.setattr(services.rooms, "is_unchanged", lambda _, seen: seen == version)
    event.listen(
        services.database.engine, "checkout", lambda *_: threads.add(threading.current_thread().name)
    )
    with serving(app) as connect:
        client = connect()
        assert client.get(f"{presenter.room}/since/{version}").text == ""
        assert "Step 2." in client.get(f"{presenter.room}/since/{version - 1}").text
        assert client.get("/healthz").status == 200
    assert threads
    assert "event loop" not in threads
