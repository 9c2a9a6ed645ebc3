"""How the book says no."""

from enum import StrEnum


class Stage(StrEnum):
    """What a call needs next. It is worked out from the book, and never stored or trusted."""

    TRIAGE = "default"  # the platform starts every call in the context of this name
    BOOKING = "booking"
    DETAILS = "details"
    CHOOSING = "choosing"
    READ_BACK = "read_back"
    CONTACT = "contact"
    BOOKED = "booked"
    MANAGING = "managing"
    VERIFIED = "verified"
    RESERVATION = "reservation"
    CHANGING = "changing"
    CANCELLING = "cancelling"
    MESSAGE = "message"


class PolicyError(Exception):
    """A refusal: what is true, what to do next, and where to go if this step no longer applies."""

    def __init__(
        self, fact: str, ask: str, then: Stage | None = None, *, digits: bool = False
    ) -> None:
        super().__init__(fact)
        self.fact = fact
        self.ask = ask
        self.then = then
        self.digits = digits  # the caller is about to read out a number


class MisheardError(PolicyError):
    """The caller's words could not be understood."""

    @classmethod
    def asking(
        cls, what: str, question: str, then: Stage | None = None, *, digits: bool = False
    ) -> "MisheardError":
        return cls(f"The {what} was not clear.", f"Ask the caller: {question}", then, digits=digits)


class NoYesError(MisheardError):
    """The caller has not said yes to the read-back. The proposal stands."""

    def __init__(self) -> None:
        super().__init__(
            "Nothing was done: the caller has not said a plain yes to the read-back.",
            "If they now say yes, confirm again. If they want something else, do that.",
        )


OFFER_A_PERSON = "Tell the caller, and offer a person. If they accept, call request_human."
