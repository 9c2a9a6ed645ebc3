"""The House page's forms. A key of the house file gets its input by being listed here."""

from typing import Literal, NamedTuple

from pennyhost.hoststand import house_inputs as kinds
from pennyhost.hoststand.house_inputs import Kind


class Field(NamedTuple):
    key: str
    label: str
    kind: Kind = kinds.NUMBER
    hint: str = ""
    brief: str = ""  # how it reads in the entry's one line, if it is there
    start: str = ""  # in a new entry


class Section(NamedTuple):
    key: str  # in the file; "" is its top
    title: str
    about: str
    shape: Literal["one", "list", "named"]  # `named` begins with a name and a value
    noun: str
    fields: tuple[Field, ...]
    folded: int = 0  # how many of its last fields are seldom wanted


_TABLES = kinds.names_from("tables", lambda house: house.tables)
_SERVICES = kinds.names_from("services", lambda house: (one.name for one in house.services))
_AREAS = kinds.names_from("areas", lambda house: house.area_names)
_WHEN = (
    Field("days", "Every week on", kinds.WEEKLY, brief="{}"),
    Field("dates", "Or only on", kinds.DATES, "These replace the day's usual hours.", "{}"),
)
_SEASON = (
    Field("from", "Season starts", kinds.DATE, "Leave both empty for all year.", "from {}"),
    Field("until", "Season ends", kinds.DATE, "Its last day.", "until {}"),
)
_TOPIC_NAMES = Field(
    "topics", "What guests call it", kinds.NAME, "Penny knows the usual topics, such as menu."
)

# fmt: off
SECTIONS = {
    "restaurant": Section("", "Restaurant", "Its name, and where it is.", "one", "", (
        Field("name", "Name", kinds.TEXT, "Penny says it when she answers.", "{}"),
        Field("timezone", "Time zone", kinds.ZONE, "The nearest city that keeps your time.", "{}"),
        Field("country", "Country", kinds.COUNTRY, "For numbers given with no country code."),
        Field("own_numbers", "Your own phone numbers", kinds.LINES,
              "One on each line. Penny never takes one of these for a guest's."),
    )),
    "languages": Section("", "Languages", "What Penny speaks and writes to guests.", "one", "", (
        Field("languages", "Penny speaks", kinds.SPOKEN,
              "A call opens in the first, and then follows the caller. Your words in a language "
              "are kept while it is off.", "{}"),
    )),
    "services": Section("services", "Hours", "When you seat guests.", "list", "service", (
        Field("name", "Name", kinds.NAME, "Such as brunch or dinner. Callers hear it.", "{}"),
        *_WHEN,
        Field("first_seating", "First seating", kinds.TIME, brief="{}"),
        Field("last_seating", "Last seating", kinds.TIME, brief="to {}"),
        Field("every_minutes", "Minutes between seatings", start="30"),
        Field("dining_minutes", "Time at the table", kinds.BANDS,
              "Leave the party size empty to mean any, or give each size a row.", start="90"),
        Field("guests_per_seating", "Most guests at one seating", hint="Empty for no limit."),
        Field("largest_party", "Largest party", hint="Empty to go by the booking rules.",
              brief="parties of up to {}"),
        *_SEASON,
        Field("opens_on", "Bookable from", kinds.DATE, "Guests can book from this day, however far "
              "ahead the service is.", "bookable from {}"),
    ), folded=5),
    "closed": Section("", "Closed dates", "No seatings, and no calls put through.", "one", "", (
        Field("closed", "Closed on", kinds.DATES, "To open a date again, empty its row.", "{}"),
    )),
    "tables": Section("tables", "Tables", "Each table, and how many it seats.", "named", "table", (
        Field("name", "Name", kinds.TEXT, "To add several of a size, type P1-P4, or P1, P2, P5."),
        Field("value", "Seats", brief="seats {}"),
    )),
    "joins": Section("joins", "Joins", "Tables that can be pushed together.", "list", "join", (
        Field("tables", "Tables", _TABLES),
        Field("seats", "Seats together", brief="seats {}"),
    )),
    "areas": Section("areas", "Areas", "A patio, a bar, a private room.", "list", "area", (
        Field("name", "Name", kinds.NAME, "Any table in no area is inside.", "{}"),
        Field("also_called", "Also called", kinds.LINES, "Guests' other words, one on each line.",
              "also called {}"),
        Field("tables", "Tables", _TABLES, brief="{}"),
        Field("by_request", "Only for guests who ask for it or agree to it", kinds.TICK,
              brief="by request"),
        *_SEASON,
    )),
    "rules": Section("booking", "Booking rules", "What Penny may book by herself.", "one", "", (
        Field("largest_party", "Largest party", hint="A bigger one is offered a person.",
              brief="Parties of up to {}"),
        Field("spare_seats", "Most empty seats", hint="With 2, a couple may get a table for four."),
        Field("days_ahead", "Days ahead", hint="How far ahead guests can book.",
              brief="{} days ahead"),
        Field("notice_minutes", "Minutes of notice", hint="How soon guests can book."),
        Field("hold_minutes", "Minutes to decide", hint="How long an offered table is held."),
        Field("late_minutes", "Minutes to wait", hint="How long a table waits for a late party."),
        Field("bookings_per_number", "Bookings from one phone",
              hint="Past this many to come, the caller is offered a person."),
        Field("walk_in_only", "Tables kept for walk-ins", _TABLES, "Only staff give these out."),
        Field("proof", "To change a booking by phone, a guest needs", kinds.PROOF,
              "A caller's number can be faked, so the code is safer."),
    )),
    "facts": Section("facts", "Facts", "What Penny tells callers who ask.", "named", "fact", (
        Field("name", "Topic", kinds.TEXT, "A word or two, such as parking or corkage."),
        Field("value", "Answer", kinds.SENTENCE, "As you would say it on the phone.", "{}"),
        _TOPIC_NAMES,
    )),
    "notices": Section("notices", "Notices", "What a guest must hear before saying yes.", "list",
                       "notice", (
        Field("say", "What guests are told", kinds.SENTENCE,
              "Such as a set menu. It is for every booking, unless you narrow it below."),
        Field("dates", "Only on", kinds.DATES, brief="{}"),
        Field("services", "Only for", _SERVICES, brief="{}"),
        Field("areas", "Only in", _AREAS, brief="{}"),
        Field("party_from", "Only for parties from", brief="parties from {}"),
    )),
    "links": Section("links", "Links", "Pages that Penny can text a caller.", "named", "link", (
        Field("name", "Topic", kinds.TEXT, "A word or two, such as menu."),
        Field("value", "Address", kinds.ADDRESS, "Such as https://example.com/menu", "{}"),
        _TOPIC_NAMES,
    )),
    "web": Section("web", "Web booking", "A page on which guests book.", "one", "web booking", (
        Field("embed_in", "Your own sites that may show it", kinds.SITES,
              "One on each line, such as https://example.com. It may be empty.", "Shown on {}"),
        Field("phone", "The number for guests to call", kinds.TEXT, "It is shown on the page."),
    )),
    "stand": Section("host_stand", "Staffed hours", "When Penny may put a call through.", "list",
                     "set of hours", (
        *_WHEN,
        Field("opens", "From", kinds.TIME, brief="{}"),
        Field("closes", "Until", kinds.TIME, "For all day, make both 12:00 AM.", "to {}"),
        *_SEASON,
    ), folded=2),
    "texts": Section("texts", "Texts", "Limits on the texts that Penny sends.", "one", "", (
        Field("per_day", "Most texts in a day", brief="Up to {} a day"),
        Field("countries", "Other countries to text", kinds.LINES,
              "Two letters on each line, such as CA for Canada."),
    )),
}
# fmt: on
