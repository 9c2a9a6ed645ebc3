import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import uvicorn
from fastapi import FastAPI

from pennyhost.hoststand.app import PAGES, stand_routes
from pennyhost.ledger import logins
from pennyhost.server.running import UVICORN_OPTIONS
from tests.restaurant import rows
from tests.stand.visits import PASSWORD, Screen, do

ROUTES = [
    (method, route.path.replace("{tap}", "seat").replace("{mark}", "done").replace("{key}", "1"))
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
            if method == "POST" and path != "/stand/login":
                assert screen.post(path, data={"csrf": token}).status_code == 403
    assert not rows(line.book)


@pytest.mark.parametrize("sender", ["cross-site", "same-site"])
def test_another_sites_form_can_neither_act_nor_use_up_tries(line, screen, sender):
    screen.headers["Sec-Fetch-Site"] = sender
    for path in ("/stand/login", "/stand/walk-in", "/stand/logout"):
        assert screen.post(path, data={"password": "no"}).status_code == 403
    assert do(line.book, lambda uow: logins.tries(uow.tx, "", 0)) == (0, 0)


def test_a_sign_in_page_left_open_takes_the_right_password(stranger):
    token = stranger.token()
    stranger.cookies.clear()
    for _ in range(2):  # the second is a tab that was open while another signed in
        reply = stranger.post("/stand/login", data={"csrf": token, "password": PASSWORD})
        assert reply.status_code == 303
        assert stranger.get("/stand").status_code == 200


def test_a_session_holds_on_another_server_until_the_password_changes(open_line):
    def serve(password):
        return open_line(PENNY_STAFF_PASSWORD=password, SIGNALWIRE_SWAIG_SECRET="s" * 40)

    with Screen(serve(PASSWORD)) as screen:
        screen.sign_in()
    for password, status in ((PASSWORD, 200), ("another", 303)):
        with Screen(serve(password), cookies=screen.cookies) as elsewhere:
            assert elsewhere.get("/stand").status_code == status


@pytest.mark.both_engines
@pytest.mark.parametrize("leave", [lambda screen: screen.submit("/stand/logout"), Screen.sign_in])
def test_a_copied_cookie_ends_with_its_session_and_other_screens_carry_on(
    line, screen, stranger, leave
):
    stranger.sign_in()
    with Screen(line, cookies=screen.cookies) as copy:
        assert copy.get("/stand").status_code == 200
        stolen = {"Cookie": f"penny_stand={copy.cookies['penny_stand']}"}
        token = {"X-CSRF-Token": copy.token()}
        leave(screen)
        assert screen.submit("/stand/logout").status_code == 303
        assert screen.get("/stand").status_code == 303
        assert copy.get("/stand", headers=stolen).status_code == 303
        copy.post("/stand/walk-in", headers=stolen | token)
    assert not rows(line.book)
    assert stranger.get("/stand").status_code == 200


def test_a_book_that_cannot_be_read_signs_nobody_in_or_out(line, screen):
    do(line.book, lambda uow: uow.tx.run("ALTER TABLE stand_devices RENAME TO gone"))
    reply = screen.get("/stand")
    assert reply.status_code == 503 and "Try again" in reply.text
    do(line.book, lambda uow: uow.tx.run("ALTER TABLE gone RENAME TO stand_devices"))
    assert screen.get("/stand").status_code == 200


def test_servers_share_a_throttle_that_spares_staff(open_line, line, screen, stranger, clock):
    assert [stranger.sign_in("no").status_code for _ in range(7)] == [401] * 5 + [429] * 2
    with Screen(open_line(PENNY_STAFF_PASSWORD=PASSWORD)) as elsewhere:
        assert elsewhere.sign_in().status_code == 429
    assert do(line.book, lambda uow: logins.tries(uow.tx, "", 0)) == (0, 5)
    assert screen.submit("/stand/walk-in").status_code == 303
    assert len(rows(line.book)) == 1
    clock.advance(minutes=10)
    assert stranger.sign_in().status_code == 303


def visitor(line, address):
    return Screen(line, headers={"X-Forwarded-For": address})


def guesses(line, addresses):
    """What one wrong password from each address is answered."""
    with Screen(line) as screen:
        return [
            screen.post("/stand/login", headers={"X-Forwarded-For": address}).status_code
            for address in addresses
        ]


@pytest.mark.parametrize(
    ("proxy", "believed"),
    [("172.17.0.1", True), ("10.1.2.3", True), ("fd00::1", True), ("198.51.100.7", False)],
)
def test_only_a_proxy_on_a_private_network_says_who_is_asking(line, proxy, believed):
    app = uvicorn.Config(FastAPI(routes=stand_routes(line.book)), **UVICORN_OPTIONS)
    app.load()

    async def sign_in(address, password):
        through = httpx.ASGITransport(app.loaded_app, client=(proxy, 1))
        async with httpx.AsyncClient(transport=through, base_url="http://penny") as http:
            sent = {"data": {"password": password}, "headers": {"X-Forwarded-For": address}}
            return (await http.post("/stand/login", **sent)).status_code

    # What the stranger claims comes before what the proxy adds.
    tries = [(f"192.0.2.{n}, 203.0.113.1", "no") for n in range(6)] + [("192.0.2.1", PASSWORD)]
    with ThreadPoolExecutor() as threads:  # a browser's driver may have this thread's loop
        answers = [threads.submit(asyncio.run, sign_in(*each)).result() for each in tries]
    assert answers == [401] * 5 + [429, 303 if believed else 429]


def test_an_ipv6_subscriber_is_one_address(line):
    assert guesses(line, [f"2001:db8:1:{n}::1" for n in range(6)]) == [401] * 5 + [429]
    assert guesses(line, ["2001:db8:2::1", *(f"::ffff:192.0.2.{n}" for n in range(6))]) == [401] * 7


def test_behind_a_proxy_that_names_nobody_a_known_device_has_tries_of_its_own(screen, stranger):
    screen.submit("/stand/logout")
    stranger.cookies["penny_device"] = "made-up"
    assert [stranger.sign_in("no").status_code for _ in range(6)] == [401] * 5 + [429]
    assert screen.sign_in().status_code == 303
    assert stranger.sign_in().status_code == 429
    assert [screen.sign_in("no").status_code for _ in range(6)] == [401] * 5 + [429]


@pytest.mark.both_engines
def test_strangers_everywhere_are_capped_and_leave_the_restaurant_its_tries(line, open_line):
    with visitor(line, "198.51.100.1") as tablet:
        tablet.sign_in()
    assert guesses(line, [f"203.0.113.{n}" for n in range(102)]) == [401] * 100 + [429] * 2
    changed = open_line(PENNY_STAFF_PASSWORD="a new password")
    with visitor(changed, "203.0.113.200") as lucky, visitor(changed, "198.51.100.1") as new_phone:
        assert lucky.sign_in("a new password").status_code == 429
        assert new_phone.sign_in("a new password").status_code == 303
        lucky.cookies = tablet.cookies  # the tablet, away from the restaurant
        assert lucky.sign_in("a new password").status_code == 303
        do(line.book, lambda uow: [logins.add(uow.tx, str(n), uow.instant, 0) for n in range(100)])
        assert lucky.sign_in("no").status_code == 429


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
    [
        ("/stand/inbox?done=1", "/stand/inbox?done=1"),
        ("/stand/walk-in", "/stand/walk-in"),
        ("/stand/sheets/export", "/stand/sheets"),
        ("/stand/login", "/stand"),
        ("/stand/logout", "/stand"),
        ("//elsewhere.example", "/stand"),
    ],
)
def test_signing_in_leads_only_to_the_stand(stranger, then, goes):
    assert stranger.sign_in(then=then).headers["location"] == goes


def test_a_screen_that_was_signed_out_comes_back_to_its_page(stranger):
    poll = {"HX-Request": "true", "HX-Current-URL": "https://stand.example/stand/inbox?done=1"}
    login = stranger.get("/stand/unread", headers=poll).headers["hx-redirect"]
    assert 'name="then" value="/stand/inbox?done=1"' in stranger.get(login).text


def test_only_the_import_page_takes_a_large_body(screen):
    assert screen.submit("/stand/new", notes="x" * 130_000).status_code == 413
    assert screen.submit("/stand/login", password="x" * 130_000).status_code == 413
    assert screen.submit("/stand/sheets", padding="x" * 130_000).status_code != 413


def test_the_bare_address_leads_to_the_stand(stranger, screen):
    assert "Staff password" in stranger.get("/", follow_redirects=True).text
    assert "Sign out" in screen.get("/", follow_redirects=True).text
