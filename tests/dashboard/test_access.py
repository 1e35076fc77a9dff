import io
import re

import pytest
from dash import Dash, html
from flask import Flask

from mathgraph.dashboard import access, sign_in
from mathgraph.dashboard.app import create_app
from mathgraph.dashboard.settings import Settings
from mathgraph.dashboard.sign_in import GUESSES_IN_ALL, GUESSES_PER_ADDRESS, Guesses
from mathgraph.dashboard.workspace import Workspace

PASSWORD = "sïx by nine"
OUTSIDE = {"host": "0.0.0.0"}
GUARDED = OUTSIDE | {"password": PASSWORD}


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(sign_in.time, "sleep", taken.append)
    return taken


def guarded(**given):
    """A client of a server with one route, so that only the guards are under test."""
    settings, server = Settings(**given), Flask(__name__)
    server.add_url_rule("/", "home", lambda: "secret", methods=["GET", "POST"])
    access.protect(server, settings, Workspace(settings))
    Dash(server=server, url_base_pathname="/dash/").layout = html.Div()
    return server.test_client()


def sign_in_to(client, password=PASSWORD, **request):
    return client.post("/sign-in", data={"password": password}, **request)


def upload(client, size=10, path="/"):
    return client.post(path, data={"files": (io.BytesIO(b"x" * size), "a.csv")})


@pytest.mark.parametrize("host", ["localhost:8050", "127.0.0.1", "[::1]:8050", "LOCALHOST"])
def test_loopback_needs_no_login(host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert guarded().post("/", headers=headers).text == "secret"


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "other.example", "X-Forwarded-Host": "localhost"},
        {"Host": "[:]"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Referer": "http://other.example/page"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_loopback_refuses_other_hosts_and_sites(method, headers):
    assert guarded().open("/", method=method, headers=headers).status_code == 403


def test_other_sites_may_link_to_a_deployment_but_not_post_to_it():
    client = guarded(**GUARDED)
    sign_in_to(client)
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).text == "secret"
    for headers in ({"Sec-Fetch-Site": "cross-site"}, {"Origin": "https://other.example"}):
        assert client.post("/", headers=headers).status_code == 403
    through_a_proxy = {"Origin": "https://maths.example", "Sec-Fetch-Site": "same-origin"}
    assert client.post("/", headers=through_a_proxy).text == "secret"


def test_the_password_guards_every_route_of_the_real_app():
    server = create_app(Settings(**GUARDED)).server
    client, open_paths, rules = server.test_client(), set(), list(server.url_map.iter_rules())
    for rule in rules:
        for method in rule.methods:
            answer = client.open(re.sub("<.*?>", "x", rule.rule), method=method)
            if answer.status_code != 401 and not (answer.location or "").startswith("/sign-in"):
                open_paths.add(rule.rule)
    assert {"/_dash-update-component", "/library/upload"} < {rule.rule for rule in rules}
    assert open_paths == {"/healthz", "/sign-in"}


def test_signing_in_returns_to_the_address_that_was_asked_for():
    client = guarded(**GUARDED)
    form = client.get("/?exercise=1.10&measure=cosine").location
    assert 'type="password"' in client.get(form).text
    answer = client.post(form, data={"password": PASSWORD}, headers={"X-Forwarded-Proto": "https"})
    assert answer.location == "/?exercise=1.10&measure=cosine"
    assert {"Secure", "HttpOnly", "SameSite=Lax"} < set(answer.headers["Set-Cookie"].split("; "))


@pytest.mark.parametrize("other", ["https://a.example", "//a.example", "/\\a.example", "/\t/a"])
def test_signing_in_never_leads_to_another_site(other):
    assert sign_in_to(guarded(**GUARDED), query_string={"next": other}).location == "/"


def test_a_sign_in_holds_on_any_instance_until_the_password_changes():
    client = guarded(**GUARDED)
    sign_in_to(client)
    for password, status in ((PASSWORD, 200), ("changed", 302)):
        restarted = guarded(**OUTSIDE, password=password)
        restarted.set_cookie(sign_in.COOKIE, client.get_cookie(sign_in.COOKIE).value)
        assert restarted.get("/").status_code == status


def test_a_sign_in_ends_with_age_or_on_request(monkeypatch):
    client = guarded(**GUARDED)
    sign_in_to(client)
    with monkeypatch.context() as patch:
        patch.setattr(sign_in, "SIGN_IN_SECONDS", -1)
        assert client.get("/").status_code == 302
    assert client.get("/").status_code == 200
    client.post("/sign-out")
    assert client.get("/").status_code == 302


def test_wrong_guesses_are_slowed_and_then_refused(pauses):
    client = guarded(**GUARDED)
    statuses = [sign_in_to(client, "guess").status_code for _ in range(GUESSES_PER_ADDRESS)]
    assert statuses == [401] * len(pauses) == [401] * GUESSES_PER_ADDRESS
    refused = sign_in_to(client)
    assert (refused.status_code, int(refused.headers["Retry-After"]) > 0) == (429, True)
    assert sign_in_to(client, headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 303


def test_made_up_cookies_count_as_guesses_but_one_stale_cookie_does_not():
    client = guarded(**GUARDED)
    for cookies, status in ((["stale"] * 20, 303), (map(str, range(20)), 429)):
        for cookie in cookies:
            client.set_cookie(sign_in.COOKIE, cookie)
            assert client.get("/").status_code == 302
        assert sign_in_to(client).status_code == status


def test_made_up_cookies_sign_nobody_out(monkeypatch):
    monkeypatch.setattr(sign_in, "COOKIES_REMEMBERED", 2)
    client = guarded(**GUARDED)
    sign_in_to(client)
    for cookie in (*map(str, range(20)), client.get_cookie(sign_in.COOKIE).value):
        client.set_cookie(sign_in.COOKIE, cookie)
        status = client.get("/").status_code
    assert status == 200


def test_signing_out_twice_leads_to_the_form():
    assert guarded(**GUARDED).post("/sign-out").location == "/sign-in"


def test_changing_address_gains_little_and_time_forgives():
    now = [0.0]
    guesses = Guesses(lambda: now[0])
    waits = [guesses.attempt(str(address), lambda: False)[1] for address in range(100)]
    assert waits.count(0) == GUESSES_IN_ALL
    now[0] += max(waits)
    assert guesses.attempt("0", lambda: True) == (True, 0)


@pytest.mark.parametrize(
    ("given", "missing"), [(OUTSIDE, "MATHGRAPH_PASSWORD"), (GUARDED, "DATABASE_URL")]
)
def test_a_read_only_site_refuses_uploads_and_says_what_is_missing(given, missing):
    client = guarded(**given)
    sign_in_to(client)
    assert upload(client).status_code == 403
    assert missing in upload(client).json["error"]


def test_large_requests_are_refused(monkeypatch):
    monkeypatch.setattr(access, "UPLOAD_BYTES", 1000)
    client = guarded()
    assert upload(client).status_code == 200
    assert "100 MB" in upload(client, 2000).json["error"]
    assert client.post("/", json="x" * access.REQUEST_BYTES).status_code == 413


def test_too_many_files_are_refused():
    files = [(io.BytesIO(b"x"), "a.csv") for _ in range(access.UPLOAD_FILES + 100)]
    client = create_app(Settings()).server.test_client()
    assert "2,000 files" in client.post("/library/upload", data={"files": files}).json["error"]


def test_pages_load_nothing_from_elsewhere_and_are_not_kept():
    headers = guarded().get("/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "unsafe-inline" not in headers["Content-Security-Policy"].split("script-src")[1]
    assert headers["Cache-Control"] == "no-store"
