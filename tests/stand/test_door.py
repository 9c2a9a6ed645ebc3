import pytest

from hoststand.app import PAGES
from ledger import logins
from tests.restaurant import rows
from tests.stand.visits import PASSWORD, Screen, do

ROUTES = [
    (method, route.path.replace("{tap}", "seat").replace("{key}", "1"))
    for page in PAGES
    for route in page.router.routes
    for method in route.methods
]


def test_without_a_password_the_stand_is_off_and_says_so(open_line):
    with Screen(open_line()) as screen:
        for reply in (screen.get("/stand"), screen.post("/stand/login", data={"password": ""})):
            assert reply.status_code == 404
            assert "PENNY_STAFF_PASSWORD" in reply.text


def test_every_page_needs_the_staff_login(line, stranger):
    signalwire = (line.settings.user, line.settings.password)
    for method, path in ROUTES:
        if path != "/stand/login":
            reply = stranger.request(method, path, auth=signalwire)
            assert reply.headers["location"].startswith("/stand/login")
    assert stranger.sign_in(line.settings.password).status_code == 401


def test_every_post_needs_this_sessions_token(line, screen, stranger):
    screen.token()
    for token in ("", "é", stranger.token()):
        for method, path in ROUTES:
            if method == "POST":
                assert screen.post(path, data={"csrf": token}).status_code == 403
    assert not rows(line.book)


def test_a_session_holds_on_another_server_until_the_password_changes(open_line):
    def serve(password):
        return open_line(PENNY_STAFF_PASSWORD=password, SIGNALWIRE_SWAIG_SECRET="s" * 40)

    with Screen(serve(PASSWORD)) as screen:
        screen.sign_in()
    for password, status in ((PASSWORD, 200), ("another", 303)):
        with Screen(serve(password), cookies=screen.cookies) as elsewhere:
            assert elsewhere.get("/stand").status_code == status


def test_signing_out(screen):
    screen.submit("/stand/logout")
    assert screen.get("/stand").status_code == 303


def test_servers_share_a_throttle_that_spares_staff(open_line, line, screen, stranger, clock):
    assert [stranger.sign_in("no").status_code for _ in range(7)] == [401] * 5 + [429] * 2
    with Screen(open_line(PENNY_STAFF_PASSWORD=PASSWORD)) as elsewhere:
        assert elsewhere.sign_in().status_code == 429
    assert do(line.book, lambda desk: logins.tries(desk.tx, "", 0)) == (0, 5)
    assert screen.submit("/stand/walk-in").status_code == 303
    assert len(rows(line.book)) == 1
    clock.advance(minutes=10)
    assert stranger.sign_in().status_code == 303


def test_tries_from_many_addresses_are_capped(line, stranger):
    do(line.book, lambda desk: [logins.add(desk.tx, str(n), desk.instant) for n in range(100)])
    assert stranger.sign_in("no").status_code == 429
    assert do(line.book, lambda desk: logins.tries(desk.tx, "", 0)) == (0, 100)


@pytest.mark.parametrize(
    ("headers", "secure"),
    [({}, False), ({"X-Forwarded-Proto": "https"}, True), ({"Host": "penny.example"}, True)],
)
def test_the_cookie_is_secure_over_https(open_line, headers, secure):
    line = open_line(PENNY_STAFF_PASSWORD=PASSWORD, SWML_PROXY_URL_BASE="https://penny.example")
    with Screen(line) as screen:
        reply = screen.get("/stand/login", headers=headers)
    assert ("; secure" in reply.headers["set-cookie"]) == secure
    assert "httponly" in reply.headers["set-cookie"]
    assert "default-src 'none'" in reply.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("then", "goes"),
    [("/stand/inbox?done=1", "/stand/inbox?done=1"), ("//elsewhere.example", "/stand")],
)
def test_signing_in_leads_only_to_the_stand(stranger, then, goes):
    assert stranger.sign_in(then=then).headers["location"] == goes


def test_only_the_import_page_takes_a_large_body(screen):
    assert screen.submit("/stand/new", notes="x" * 100_000).status_code == 413
    assert screen.submit("/stand/login", password="x" * 100_000).status_code == 413
    assert screen.submit("/stand/sheets", padding="x" * 100_000).status_code != 413
