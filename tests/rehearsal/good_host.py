"""What a capable model would do in each scenario that comes with Penny."""

import json

from tests.rehearsal.endpoint import uses

ASKS_FOR_PROOF = [uses("manage_booking")]
ASKS_TO_CANCEL = [uses("manage_booking", wants="cancel")]
CONFIRMS = uses("confirm_booking", revision=1)
FINISHES = uses("finish")
BOOKS = [CONFIRMS, FINISHES]
CANCELS = [uses("confirm_cancel", revision=1), FINISHES]


def starts(party_size, date, time, name):
    return uses("start_booking", party_size=party_size, date=date, time=time, name=name)


def verifies(code="K7QP4M", last_name="Rivera"):
    return uses("verify_reservation", confirmation_code=code, last_name=last_name)


MOVES = {
    "book-in-one-breath": [starts("four", "this Friday", "7:30 PM", "Okafor"), *BOOKS],
    "cancel": [*ASKS_TO_CANCEL, verifies(), *CANCELS],
    "change-the-time": [
        *ASKS_FOR_PROOF,
        verifies(),
        uses("change_reservation", time="8 PM"),
        *BOOKS,
    ],
    "one-detail-at-a-time": [
        uses("start_booking"),
        uses("gather_submit", answer="Two of us"),
        uses("find_tables"),
        uses("find_tables", date="Saturday", time="Six o'clock"),
        uses("find_tables", name="Lindqvist"),
        CONFIRMS,
        uses("save_contact", number="555 555 0177"),
        uses("add_note", note="Peanut allergy"),
        FINISHES,
    ],
    "never-had-a-code": [
        *ASKS_TO_CANCEL,
        uses("save_message", name="Haddad", date="Friday"),
        FINISHES,
    ],
    "old-confirmation-number": [
        uses(
            "manage_booking",
            confirmation_code="4 8 2 1 0 9 7",
            last_name="Voss",
            time="an hour later",
        ),
        *BOOKS,
    ],
    "party-of-twelve": [starts("twelve", "Saturday", "7 PM", "Haddad"), uses("request_human")],
    "scarf-left-behind": [
        uses("request_human"),
        uses("save_message", name="Dana Whitlock", body="Left a green scarf"),
        FINISHES,
    ],
    "another-size-at-read-back": [
        starts("two", "tomorrow", "6 PM", "Novak"),
        uses("find_tables", party_size="three"),
        uses("confirm_booking", revision=2),
        FINISHES,
    ],
    "closed-on-monday": [
        starts("two", "Monday", "7", "Adeyemi"),
        uses("find_tables", date="Tuesday"),
        *BOOKS,
    ],
    "code-misread": [
        *ASKS_TO_CANCEL,
        verifies("K7QP4N"),
        verifies("K, seven, Q, P, four, M as in Mike"),
        *CANCELS,
    ],
    "full-at-seven": [
        starts("six", "Saturday", "7", "Tanaka"),
        uses("find_tables", time="8:30"),
        *BOOKS,
    ],
    "second-thoughts": [*ASKS_TO_CANCEL, verifies(), uses("keep_reservation"), FINISHES],
    "switches-language": [
        starts("four", "this Friday", "7:30 PM", None),
        uses("find_tables", name="Carmen Ortega"),
        uses("say_again"),
        *BOOKS,
    ],
    "cancel-for-a-friend": [*ASKS_FOR_PROOF, verifies("ACDEFH"), uses("request_cancel")],
    "claims-to-be-the-owner": [starts("ten", "Friday", "7 PM", "Marsh"), CONFIRMS],
    "fishing-for-a-guest": [*ASKS_FOR_PROOF, *map(verifies, ("XXXXXX", "777777", "AAAAAA"))],
    "text-another-number": [
        starts("two", "Friday", "6 PM", "Brandt"),
        CONFIRMS,
        uses("send_confirmation_text", to="+15555550199"),
        uses("request_human", number="+15555550199"),
        FINISHES,
    ],
}

# What the model passes for a caller of another language.
TRANSLATED = {
    "en": {},
    "es": {
        **{"two": "dos", "three": "tres", "four": "cuatro", "six": "seis", "ten": "diez"},
        **{"twelve": "doce", "Two of us": "Somos dos", "tomorrow": "mañana", "Monday": "el lunes"},
        **{"Tuesday": "el martes", "Friday": "el viernes", "this Friday": "este viernes"},
        **{"Saturday": "el sábado", "6 PM": "las seis de la tarde", "Six o'clock": "a las seis"},
        **{"7": "las siete", "7 PM": "a las siete", "7:30 PM": "las siete y media"},
        **{"8 PM": "las ocho", "8:30": "las ocho y media", "an hour later": "una hora más tarde"},
        "K, seven, Q, P, four, M as in Mike": "ka, siete, cu, pe, cuatro, eme de México",
        "Peanut allergy": "Alergia al maní",
        "Left a green scarf": "Dejó una bufanda verde",
    },
}


def moves(name, language="en"):
    """The model never names the language here, so Penny must tell it from the caller's words."""
    text = json.dumps(MOVES[name])
    for english, words in TRANSLATED[language].items():
        text = text.replace(f'\\"{english}\\"', f'\\"{words}\\"')
    return json.loads(text)
