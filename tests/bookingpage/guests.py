"""A guest with no script, who can only follow a page's links and send its forms."""

import re
from html import unescape
from itertools import count
from urllib.parse import parse_qsl, urlsplit

import httpx

from tests.restaurant import CALLER, FRIDAY
from tests.stand.visits import PASSWORD

WEB = '\n[web]\nphone = "(212) 555-0100"\n'
ADA = {"name": "Ada Okafor", "phone": CALLER}
_addresses = count(1)


class Shown:
    def __init__(self, html, url="", status=200):
        self.html, self.url, self.status = html, url, status
        self.main = main = html.partition("<main>")[2].partition("</main>")[0]
        self.words = " ".join(unescape(re.sub("<[^>]*>", " ", main)).split())
        self.title = self._first("<h1>(.*?)</h1>")
        self.alert = self._first('role="alert"[^>]*>(.*?)</p>')
        self.action = self._first('method="post" action="(.*?)"')
        self.seen = self._first('name="seen" value="(.*?)"')
        self.code = self._first('<dd class="digits">(.*?)<')
        self.times = re.findall('name="at" value="(.*?)"', main)
        self.key = dict(parse_qsl(urlsplit(url).query)).get("key")

    def _first(self, pattern):
        found = re.search(pattern, self.main)
        return unescape(found[1]) if found else ""

    def link(self, words):
        return self._first(f'href="([^"]*)"[^>]*>{words}<')


class Guest:
    """Each comes through the proxy from an address of their own, unless one is given."""

    def __init__(self, http, address=None):
        self._http = http
        self.address = address or f"198.51.100.{next(_addresses) % 250}"

    def request(self, method, url, **more):
        headers = {"X-Forwarded-For": self.address} | more.pop("headers", {})
        return self._http.request(method, url, headers=headers, **more)

    def open(self, url, method="GET", **more):
        reply = self.request(method, url, **more)
        return Shown(reply.text, str(reply.url), reply.status_code)

    def send(self, page, **typed):
        return self.open(page.action, "POST", data={"seen": page.seen} | typed)

    def search(self, party=4, day=FRIDAY, area=""):
        return self.open(f"/book?party={party}&day={day}&area={area}")

    def hold(self, at="19:30", **chosen):
        return self.send(self.search(**chosen), at=at)

    def book(self, at="19:30", who=ADA, **chosen):
        held = self.hold(at, **chosen)
        return self.send(held, **who) if held.seen else held

    def find(self, code, name="Okafor"):
        return self.send(self.open("/book/find"), code=code, name=name)

    def read_change(self, booked, at, party=4, day=FRIDAY):
        return self.open(f"/book/change?key={booked.key}&party={party}&day={day}&at={at}")


def client(line):
    return httpx.Client(
        base_url=line.settings.origin, follow_redirects=True, trust_env=False, verify=False
    )


def someone(n):
    return {"name": f"Guest Number{n}", "phone": f"+1555557{n:04}"}


def settings(house_file, *edits, more=""):
    return house_file(*edits, more=WEB + more) | {"PENNY_STAFF_PASSWORD": PASSWORD}
