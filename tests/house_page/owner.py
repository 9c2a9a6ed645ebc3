"""An owner at the House page, with a browser that runs no JavaScript."""

import re
from html import unescape
from html.parser import HTMLParser

from tests.stand.visits import Screen, words


class Sheet(HTMLParser):
    """A page, and what its form would send."""

    def __init__(self, owner, reply):
        super().__init__()
        self.owner, self.reply, self.words = owner, reply, unescape(words(reply))
        self.fields, self._open = {}, None
        self.feed(reply.text.partition("<main")[2].partition("</main")[0])

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name = given.get("name")
        if tag == "form":
            self.action = given["action"]
        elif tag in ("select", "textarea"):
            self._open = tag, name
            self.fields.setdefault(name, []).extend([""] * (tag == "textarea"))
        elif tag == "option" and "selected" in given:
            self.fields[self._open[1]] = [given["value"]]
        elif tag == "button" and name == "save":
            self.digest = given["value"]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields.setdefault(name, []).append(given.get("value", ""))

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]][-1] = data

    def handle_endtag(self, tag):
        if tag == "textarea":
            self._open = None

    def send(self, **typed):
        reply = self.owner.post(self.action, data=self.fields | typed, follow_redirects=True)
        return Sheet(self.owner, reply)

    def save(self):
        assert hasattr(self, "digest"), self.words
        return self.send(save=self.digest)

    def error(self, key):
        found = re.search(f'id="about-{key}"[^\n]*?class="error">(.*?)<', self.reply.text)
        return found and unescape(found[1])


class Owner(Screen):
    def __init__(self, line, **options):
        super().__init__(line, **options)
        self.line, self.book = line, line.book

    @property
    def house(self):
        with self.book.read() as uow:
            return uow.house

    def open(self, path="", entry=None):
        """A page under /stand/house, or the form of an entry that is listed on it."""
        reply = self.get(f"/stand/house/{path}".rstrip("/"))
        if entry:
            reply = self.get(unescape(re.search(f'href="([^"]*)"><b>{entry}<', reply.text)[1]))
        return Sheet(self, reply)

    def change(self, path, entry=None, /, **typed):
        return self.open(path, entry).send(**typed).save()

    def press(self, path, **fields):
        data = {"csrf": self.token()} | fields
        return Sheet(self, self.post(f"/stand/house/{path}", data=data, follow_redirects=True))
