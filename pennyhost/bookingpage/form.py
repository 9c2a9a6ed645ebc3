"""All that a request can bring, in its address or its form."""

import re
from datetime import time
from typing import Annotated
from urllib.parse import urlencode

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from pennyhost.book.terms import Terms
from pennyhost.house.booking_limits import MOST_GUESTS
from pennyhost.house.phones import e164
from pennyhost.house.rules import House
from pennyhost.server.form_values import Day, Minute, OneLine
from pennyhost.speech.names import name_key

LONGEST = {"name": 100, "notes": 1000}
Code = Annotated[str, AfterValidator(lambda text: re.sub(r"[\W_]", "", text).upper())]


class UnreadableError(Exception):
    """The request is none that a page of ours would send."""


class Form(BaseModel):
    # What was chosen
    party: int = Field(default=2, ge=1, le=MOST_GUESTS)
    day: Day | None = None
    area: OneLine = ""
    at: Minute | None = None
    until: Minute | None = None
    lang: str = ""  # always empty in a house with one language
    # Whose it is. There is no cookie, since a page in a frame may be allowed none.
    visit: Annotated[str, Field(pattern=r"^[\w-]{22}$")] | None = None  # made when times are shown
    key: OneLine = ""
    seen: str = ""  # stands for what the page showed, which is all that a guest can agree to
    # What was typed. A mistake here comes back in the form, so none is refused while parsing.
    name: OneLine = ""
    phone: OneLine = ""
    notes: OneLine = ""
    code: Code = ""
    again: bool = False  # asks for another texted code
    instead: bool = False  # asks to hold this time instead, and keeps what was typed
    switch: bool = False  # asks only for the page in `lang`, with what was typed
    texted: bool = False  # the page was asking for a texted code, and still must after a switch
    after: str = ""  # what has just been done, for the heading

    @classmethod
    def read(cls, fields: dict[str, str], house: House) -> "Form":
        given = {name: text for name, text in fields.items() if text}
        try:
            form = cls.model_validate(given)
        except ValidationError as error:
            if not given.get("switch"):
                raise UnreadableError from None
            # A browser checks nothing before a switch, so a date may be half typed.
            wrong = {fault["loc"][0] for fault in error.errors()}
            form = cls.model_validate({name: given[name] for name in given.keys() - wrong})
        form.area = form.area if form.area in house.area_names else ""
        form.visit = None if form.key else form.visit
        return form

    def terms(self, name: str) -> Terms:
        assert self.day and self.at is not None
        return Terms(self.day, self.at, self.party, name, self.area)

    def number(self, house: House) -> str:
        return e164(self.phone, house.country) or ""

    def mistakes(self, house: House) -> dict[str, str]:
        """For each field that won't do, the message that says how to mend it."""
        found = {} if name_key(self.name) else {"name": "page.mend.name"}
        found |= {} if self.number(house) else {"phone": "page.mend.phone"}
        too_long = [field for field, most in LONGEST.items() if len(getattr(self, field)) > most]
        return found | dict.fromkeys(too_long, "page.mend.length")

    def url(self, page: str = "", **changes: object) -> str:
        """A page's address, with what was chosen. Nothing that was typed is ever in one."""
        kept = {name: getattr(self, name) for name in ("party", "day", "area", "visit", "key")}
        return link(page, **kept | {"lang": self.lang} | changes)


def link(page: str = "", **values: object) -> str:
    query = {
        name: f"{value:%H:%M}" if isinstance(value, time) else value
        for name, value in values.items()
        if value
    }
    return f"/book{page}{'?' if query else ''}{urlencode(query)}"
