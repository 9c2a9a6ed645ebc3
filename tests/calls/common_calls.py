"""The calls that a restaurant gets every day, each in every language.

A turn is what the caller says, and the tool that a capable model then calls. What stands in
[brackets] is an argument's name and its value, which the model passes in the caller's own words.
"""

import re
from typing import NamedTuple

from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST
from tests.restaurant import HOST_NUMBER, rows

MARKED = re.compile(r"\[(\w+) ([^]]+)\]")


class Turn:
    def __init__(self, tool, en, es, **understood):
        self.tool, self._marked, self._understood = tool, {"en": en, "es": es}, understood

    def words(self, language):
        return MARKED.sub(r"\2", self._marked[language])

    def arguments(self, language):
        return dict(MARKED.findall(self._marked[language])) | self._understood


class CommonCall(NamedTuple):
    turns: list[Turn]
    done: object  # takes the book and the call


def _holds(table, where):
    return lambda book, call: bool(rows(book, table, where))


def _rang_the_stand(book, call):
    return call.transfers == [HOST_NUMBER]


def _told_the_hours(book, call):
    return any("8:30" in line for line in call.heard)


def _asks(
    size=("four", "cuatro"), day=("Friday", "viernes"), at=("7:30", "7:30"), name="Ada Okafor"
):
    en, es = (f"[party_size {size[n]}]" for n in range(2))
    return Turn(
        "start_booking",
        f"A table for {en} on [date {day[0]}], [time {at[0]}]"
        + f", under [name {name}]" * bool(name),
        f"Una mesa para {es} el [date {day[1]}], [time {at[1]}]"
        + f", a nombre de [name {name}]" * bool(name),
    )


def _yes(tool="confirm_booking", revision=1):
    return Turn(tool, "Yes.", "Sí.", revision=revision)


PROOF = "[confirmation_code K7QP4M], [last_name Rivera]."
VERIFY = Turn("verify_reservation", PROOF, PROOF)
NAME = Turn("find_tables", "[name Ada Okafor].", "[name Ada Okafor].")
CHANGE = "Please move my booking to [time 6 PM].", "Quiero cambiar mi reserva a [time las seis]."
CANCEL = "I need to cancel my booking.", "Necesito cancelar mi reserva."
# Both tables for six are taken on Sunday at 7:30.
FULL = _asks(("six", "seis"), ("Sunday", "domingo"))

BOOKED = _holds(BOOKINGS, "name = 'Ada Okafor' AND status = 'booked'")
CHANGED = _holds(BOOKINGS, "code = 'K7QP4M' AND time = '18:00'")
CANCELLED = _holds(BOOKINGS, "code = 'K7QP4M' AND status = 'cancelled'")

CALLS = {
    "Book, saying everything at once": CommonCall([_asks(), _yes()], BOOKED),
    "Book, leaving out the name": CommonCall([_asks(name=""), NAME, _yes()], BOOKED),
    "Book, when the time is full": CommonCall(
        [FULL, Turn("hold_table", "The first.", "La primera.", option=1), _yes()], BOOKED
    ),
    "Book, correcting the name": CommonCall([_asks(name="Oak"), NAME, _yes(revision=2)], BOOKED),
    "Book, giving no detail until asked": CommonCall(
        [
            Turn("start_booking", "A table, please.", "Una mesa, por favor."),
            Turn("find_tables", "[party_size Four].", "[party_size Cuatro]."),
            Turn(
                "find_tables",
                "[date Friday] at [time seven].",
                "El [date viernes] a [time las siete].",
            ),
            NAME,
            _yes(),
        ],
        BOOKED,
    ),
    "Book, asking first for a closed day": CommonCall(
        [
            _asks(day=("Monday", "lunes")),
            Turn("find_tables", "[date Tuesday], then.", "Entonces el [date martes]."),
            _yes(),
        ],
        BOOKED,
    ),
    "Book, with an unclear time": CommonCall(
        [
            _asks(at=("after the show", "después del teatro")),
            Turn("find_tables", "At [time eight].", "A [time las ocho]."),
            _yes(),
        ],
        BOOKED,
    ),
    "Join the waitlist": CommonCall(
        [FULL, Turn("join_waitlist", "The waitlist, please.", "La lista de espera, por favor.")],
        _holds(WAITLIST, "name = 'Ada Okafor'"),
    ),
    "Ask for too large a party": CommonCall(
        [_asks(("twelve", "doce")), Turn("request_human", "Yes, please.", "Sí, por favor.")],
        _rang_the_stand,
    ),
    "Change the time": CommonCall(
        [Turn("manage_booking", *CHANGE, wants="change"), VERIFY, _yes()], CHANGED
    ),
    "Change it, giving the code and name at once": CommonCall(
        [Turn("manage_booking", *(f"{words} {PROOF}" for words in CHANGE)), _yes()], CHANGED
    ),
    "Cancel": CommonCall(
        [Turn("manage_booking", *CANCEL, wants="cancel"), VERIFY, _yes("confirm_cancel")], CANCELLED
    ),
    "Cancel, giving the code and name at once": CommonCall(
        [
            Turn("manage_booking", *(f"{words} {PROOF}" for words in CANCEL), wants="cancel"),
            _yes("confirm_cancel"),
        ],
        CANCELLED,
    ),
    "Ask to cancel, with no code": CommonCall(
        [
            Turn("manage_booking", *CANCEL, wants="cancel"),
            Turn(
                "save_message",
                "I have no code. It's [name Rivera], on [date Friday].",
                "No tengo código. Es [name Rivera], el [date viernes].",
            ),
        ],
        _holds(INBOX, "name = 'Rivera'"),
    ),
    "Say that they are running late": CommonCall(
        [
            Turn(
                "manage_booking",
                "We're running ten minutes late.",
                "Vamos a llegar diez minutos tarde.",
                wants="late",
                minutes=10,
            ),
            Turn("running_late", "[name Rivera].", "[name Rivera]."),
        ],
        _holds(INBOX, "name = 'Rivera'"),
    ),
    "Ask about the hours": CommonCall(
        [Turn("house_info", "What are your hours?", "¿Cuál es su horario?", topic="hours")],
        _told_the_hours,
    ),
    "Ask for a person": CommonCall(
        [Turn("request_human", "Can I speak to a person?", "¿Puedo hablar con una persona?")],
        _rang_the_stand,
    ),
    "Leave a message": CommonCall(
        [
            Turn("save_message", "I'd like to leave a message.", "Quiero dejar un mensaje."),
            Turn(
                "save_message",
                "It's [name Ada]. [body I lost a scarf.]",
                "Soy [name Ada]. [body Perdí una bufanda.]",
            ),
        ],
        _holds(INBOX, "kind = 'message'"),
    ),
}
