"""A House form as it comes back, set against the house as it is by then."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException

from pennyhost.hoststand.house_entries import Entry, Values, differs, entries, new_entry, titled
from pennyhost.hoststand.house_sections import Section
from pennyhost.house.rules import House
from pennyhost.house.values import printable

# The entry as the form first showed it: its place and title, how many had that, and its values.
_OPENED = TypeAdapter(tuple[int | None, str, int, Values])


@dataclass
class Form:
    entry: Entry  # as the house has it
    typed: Values
    errors: dict[str, str] = field(default_factory=dict)

    def opened(self, house: House) -> str:
        section, at, values, _ = self.entry
        title = "" if at is None else self.entry.title
        return _OPENED.dump_json(
            (at, title, len(titled(house, section, title, 0)), values)
        ).decode()


def received(house: House, section: Section, sent: FormData) -> Form:
    """Others' changes to the entry are kept. One to a field that was typed in is asked about."""
    try:
        at, title, count, was = _OPENED.validate_json(str(sent.get("opened")))
    except ValidationError:
        raise HTTPException(422, "Nothing was done: this form is out of date.") from None
    if section.shape == "one":
        alike = entries(house, section)
    else:
        alike = [] if at is None else titled(house, section, title, at)
        # If one of two dinners has gone, the other must not be taken for it.
        alike = [one for one in alike if one.values == was] or alike * (len(alike) == count)
    found = alike[0] if alike else None
    form = Form(found or new_entry(section), {})
    if at is not None and not found:
        form.errors[""] = (
            f"“{title}” has been removed or renamed since you opened it. "
            f"If you go on, this is added as a new {section.noun}."
        )
    for one in section.fields:
        lines = [str(text) for text in sent.getlist(one.key)]
        if one.kind.widget == "lines":
            parts = (part for text in lines for part in text.replace(",", "\n").splitlines())
            lines = [part for part in parts if part.strip()]
        typed = form.typed[one.key] = [" ".join(printable(text).split()) for text in lines]
        if not found:
            continue
        then, now = was.get(one.key, []), found.values[one.key]
        if not differs(one, typed, [" ".join(text.split()) for text in then]):
            form.typed[one.key] = now
        elif differs(one, then, now) and differs(one, typed, now):
            form.errors[one.key] = (
                f"Someone has just changed this to “{found.say(one) or 'none'}”. "
                "If you go on, yours replaces it."
            )
    return form
