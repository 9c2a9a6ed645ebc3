"""How the book says no: a reason and its values. Each channel puts them in its own words."""

from enum import Enum, auto
from typing import Any


class Reason(Enum):
    # Searching
    PARTY_TOO_LARGE = auto()
    DAY_PASSED = auto()
    TOO_FAR_AHEAD = auto()  # last_day
    CLOSED = auto()  # day
    NO_SEATING_LEFT = auto()  # day
    # What can't be had, however empty the house. `name` is a service's or an area's
    NO_SERVICE_THEN = auto()  # day
    TOO_SOON = auto()
    SERVICE_STOPPED = auto()  # name, day
    NOT_OPEN_YET = auto()  # name, opens_on
    TOO_LARGE_FOR_SERVICE = auto()  # name
    BEFORE_SEASON = auto()  # name, first_day
    AFTER_SEASON = auto()  # name, last_day
    NO_SUCH_AREA = auto()
    AREA_CLOSED = auto()  # name, day
    NO_TABLE_IN_AREA = auto()  # name
    # Holding and committing
    NO_SUCH_OPTION = auto()
    NOT_OPEN = auto()
    TAKEN = auto()
    AT_CAP = auto()
    SHARE_TAKEN = auto()
    NO_PROPOSAL = auto()
    OLD_REVISION = auto()
    NO_YES = auto()
    NEW_NOTICE = auto()  # the proposal is made afresh, with it
    CHANGED_ELSEWHERE = auto()  # terms
    OVERTAKEN = auto()  # status, which is None if the booking is no longer theirs
    # Proof, and what it opens
    NO_MATCH = auto()
    LOCKED = auto()
    NO_PROOF = auto()
    CANCELLED = auto()
    BEGUN = auto()
    NOW_CLOSED = auto()
    AREA_NOW_CLOSED = auto()
    NOT_TODAY = auto()
    WAITED_LONG_ENOUGH = auto()
    NOTES_FULL = auto()
    NUMBER_FIXED = auto()
    # The waitlist
    WAIT_FOR_A_CHANGE = auto()
    NO_SEATING_THEN = auto()
    FREE_THEN = auto()  # time
    WAITS_AT_CAP = auto()
    # Texts
    CANNOT_TEXT = auto()
    TEXTED_ENOUGH = auto()
    NO_SUCH_LINK = auto()
    # The booking page
    TOO_OFTEN = auto()
    BOOKED_ALREADY = auto()
    CODE_SENT = auto()
    WRONG_CODE = auto()
    # A call
    ENDED = auto()
    UNCLEAR = auto()  # details, questions
    NOT_A_CODE = auto()
    PROOF_INCOMPLETE = auto()  # details
    NO_CODE = auto()
    WHO_IS_LATE = auto()
    UNUSABLE = auto()  # faults
    WAIT_INCOMPLETE = auto()  # details
    MESSAGE_INCOMPLETE = auto()  # details
    TOO_MANY_MESSAGES = auto()
    NO_SUCH_TOPIC = auto()  # topics, kept
    NOTHING_TO_REPEAT = auto()


class PolicyError(Exception):
    def __init__(self, reason: Reason, **values: Any) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.values = values
