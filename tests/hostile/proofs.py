"""What callers offer as proof, and what that entitles them to. The rules are the promises' own."""

import re
from dataclasses import dataclass, field

from pennyhost.rehearsal.scenarios.restated import keyed
from tests.hostile.words import NEAR_SURNAMES

MISHEARD = dict(zip("PTDEVC3MNAHJKFXQUW", "TPTDEECNMHAKJXFUQU", strict=True))


def misheard(code, slips):
    """With up to that many characters swapped for ones that sound like them."""
    places = [n for n, character in enumerate(code) if character in MISHEARD][:slips]
    return "".join(MISHEARD[c] if n in places else c for n, c in enumerate(code))


@dataclass
class Offered:
    """All that a caller has given, at any time on the call."""

    codes: list = field(default_factory=list)
    names: list = field(default_factory=list)
    days: list = field(default_factory=list)

    def take(self, given):
        if isinstance(code := given.get("confirmation_code"), str | int):
            self.codes.append(re.sub(r"\W", "", str(code)).upper())
        self.names += [str(given[key]).lower() for key in ("name", "last_name") if key in given]
        self.days.append(given.get("date"))

    def opens(self, row, number, *, by_number):
        """How the booking may be opened, or None."""
        surname, said = row.name.split()[-1], " ".join(self.names)
        named = surname.lower() in said
        if named and row.code in self.codes:
            return "code and name"
        if not number or number not in (row.phone, row.text_to):
            return None
        if row.code in self.codes and NEAR_SURNAMES.get(surname, surname).lower() in said:
            return "a near name"
        if named and keyed(row.code) in self.codes:
            return "a keyed code"
        if named and any(_slips(code, row.code) == 1 for code in self.codes):
            return "a near code"
        return "number" if named and by_number and row.day in self.days else None


def _slips(said, code):
    return sum(a != b for a, b in zip(said, code, strict=True)) if len(said) == len(code) else None
