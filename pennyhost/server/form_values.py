"""Kinds of value that both the host stand's forms and the booking page's hold."""

from datetime import date, time
from typing import Annotated

from pydantic import AfterValidator, Field

from pennyhost.house.values import printable

Day = Annotated[date, Field(ge=date(1971, 1, 1), le=date(2199, 12, 31))]
Minute = Annotated[time, AfterValidator(lambda given: time(given.hour, given.minute))]
# Its length is checked later, so that a refusal comes back in the form, with what was typed.
OneLine = Annotated[str, AfterValidator(lambda text: " ".join(printable(text).split()))]
