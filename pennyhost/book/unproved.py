"""What a guest with no proof asks of a booking. It goes to staff, who decide.

Nothing here reads a booking or the waitlist, so neither the answer nor its speed can tell of one.
"""

from datetime import date, time
from typing import Any

from pydantic import BaseModel

from pennyhost.book import inbox
from pennyhost.book.conversation import Conversation
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Wish
from pennyhost.book.texts import outgoing
from pennyhost.ledger.inbox import INBOX, Item, unproved_from
from pennyhost.speech.names import name_key, surname_matches

LATE, CANCEL, CHANGE = "unproved_late", "unproved_cancel", "unproved_change"
LEAVE_WAITLIST, MESSAGE = "unproved_leave_waitlist", "unproved_message"
MOST_PER_CONVERSATION = 5


class Asked(BaseModel):
    """How late they will be, or the parts of the booking that are to change."""

    minutes: int | None = None
    party_size: int | None = None
    day: date | None = None
    window: tuple[time, time, time] | None = None
    area: str | None = None
    renames: bool | None = None  # the new name is among the guest's words, for staff to type

    @classmethod
    def of(cls, item: Item) -> "Asked":
        return cls.model_validate_json(item.asked or "{}")

    @property
    def exact_terms(self) -> dict[str, Any]:
        return self.model_dump(include={"party_size", "day", "area"}, exclude_none=True)


def pass_on(
    guest: Conversation,
    kind: str,
    *,
    name: str = "",
    day: date | None = None,
    minutes: int | None = None,
    wish: Wish | None = None,
    words: str = "",
    phone: str = "",
    instead_of: str = "",
) -> None:
    """Give staff the request, or more of one that this conversation has already made.

    `day` is the booking's, and `phone` is the number to ring. `instead_of` is the kind of this
    conversation's last request, if this one corrects it.
    """
    uow, wish = guest.uow, wish or Wish()
    if wish.name and wish.name not in words:
        words = f"{words} (New name: {wish.name})".strip()
    kind, day = f"unproved_{kind}", day or (uow.tonight if kind == "late" else None)
    new = Item(kind, uow.instant, name, phone or guest.number, words, day=day, call_id=guest.id)
    new = new._replace(language=guest.language)
    earlier = unproved_from(uow.tx, guest.id)
    old = next((item for item in reversed(earlier) if _is_same(item, new)), None)
    if instead_of:
        old = next((i for i in reversed(earlier) if i.kind == f"unproved_{instead_of}"), old)
    asked = _fuller(Asked.of(old or new), minutes, wish)
    if not old:
        if len(earlier) >= MOST_PER_CONVERSATION:
            raise PolicyError(Reason.TOO_MANY_MESSAGES)
        about = {"name": name, "phone": new.phone, "body": words, "day": day}
        inbox.post(uow, kind, call_id=guest.id, asked=asked, language=new.language, **about)
        return
    if old.body not in words:
        words = old.body if words in old.body else f"{old.body}\n\n{words}"
    name = old.name if name_key(name) in name_key(old.name) else name
    fuller = old._replace(
        kind=kind, name=name, phone=phone or old.phone, body=words, day=day or old.day, asked=asked
    )
    if fuller != old:
        # Staff may have acted on it as it was, so it comes back to them.
        columns = {key: value for key, value in fuller._asdict().items() if key != "id"}
        INBOX.update(uow.tx, old.id, **columns | {"done_at": None, "language": guest.language})
        outgoing.alert_staff(uow, fuller)


def _is_same(old: Item, new: Item) -> bool:
    """A plain message may turn out to be a request, once more has been said."""
    pairs = (old.name, new.name), (new.name, old.name)
    named = not (old.name and new.name) or old.name == new.name
    return (
        (old.kind == new.kind or (old.kind == MESSAGE and old.body in new.body))
        and (named or any(surname_matches(*pair, new.language) for pair in pairs))
        and (old.day == new.day or not (old.day and new.day))
    )


def _fuller(old: Asked, minutes: int | None, wish: Wish) -> str:
    at = wish.window
    return Asked(
        minutes=minutes or old.minutes,
        party_size=wish.party_size or old.party_size,
        day=wish.day or old.day,
        window=(at.earliest, at.latest, at.aim) if at else old.window,
        area=wish.area or old.area,
        renames=bool(wish.name) or old.renames,
    ).model_dump_json(exclude_none=True)
