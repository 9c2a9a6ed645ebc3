"""Proving a typed number by a code that is texted to it. Until then it is sent nothing else."""

import secrets

from pennyhost.book import inbox
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.texts import ceilings, outgoing
from pennyhost.book.web.visitor import Visitor
from pennyhost.house.values import DAY
from pennyhost.ledger import outbox
from pennyhost.ledger.inbox import INBOX
from pennyhost.speech.text_wording import to_guest

GOOD_FOR_SECONDS = 15 * 60
AGAIN_AFTER_SECONDS = 30
MOST_WRONG = 5  # in that time, for one visit and number
# So that strangers can't use up the texts that a guest, or the house, needs for real news.
PER_NUMBER, SHARE_OF_THE_DAY = 4, 0.25


def prove(guest: Visitor, number: str, code: str, *, again: bool = False) -> None:
    """Make `number` the guest's own, or else refuse. With texts off, it stays unproved."""
    uow = guest.uow
    if not uow.settings.texting:
        return
    since, mark = uow.instant - GOOD_FOR_SECONDS, guest.mark(number)
    asked = [act.at for act in guest.acts("code") if act.mark == mark and act.at > since]
    if sum(act.mark == mark and act.at > since for act in guest.acts("wrong code")) >= MOST_WRONG:
        raise PolicyError(Reason.TOO_OFTEN)
    if not asked or (again and uow.instant - max(asked) >= AGAIN_AFTER_SECONDS):
        _send(guest, number, mark)
        raise PolicyError(Reason.CODE_SENT)
    if again or not code:
        raise PolicyError(Reason.CODE_SENT)
    guest.check("wrong code")
    sent = outbox.to_number(uow.tx, "proof", number, since)
    if not any(text.news == guest.mark(code) for text in sent):
        guest.count("wrong code", mark)
        raise PolicyError(Reason.WRONG_CODE)
    guest.number = number


def _send(guest: Visitor, number: str, mark: str) -> None:
    uow = guest.uow
    guest.check("code")
    if not ceilings.reaches(uow, number):
        raise PolicyError(Reason.CANNOT_TEXT)
    if ceilings.house_is_at_limit(uow):
        raise PolicyError(Reason.TEXTED_ENOUGH)
    if guest.lately("code") >= SHARE_OF_THE_DAY * uow.house.texts.per_day:
        if not INBOX.first(uow.tx, "done_at IS NULL AND kind = 'code_limit'"):
            body = (
                "Codes for the booking page have used a quarter of the day's texts (texts.per_day "
                "in the house file), so guests online are asked to call for now."
            )
            inbox.post(uow, "code_limit", body=body)
        raise PolicyError(Reason.TEXTED_ENOUGH)
    guest.count("code", mark)
    # The page says the same either way, or it would tell what this number has been sent.
    if len(outbox.to_number(uow.tx, "proof", number, uow.instant - DAY)) < PER_NUMBER:
        code = f"{secrets.randbelow(10**6):06}"
        body = to_guest(uow.house, guest.language, guest.say("text.proof", digits=code))
        about = {"news": guest.mark(code), "language": guest.language}
        outgoing.queue(uow, "proof", number, body, GOOD_FOR_SECONDS, **about)
