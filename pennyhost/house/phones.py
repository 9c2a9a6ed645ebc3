"""Phone numbers: one spelling for the book, another for people."""

import re
from functools import lru_cache

import phonenumbers
from phonenumbers import NumberParseException, PhoneNumberFormat, PhoneNumberType, ValidationResult

LONGEST = 40
# The library reads letters as keypad digits and picks numbers out of SIP addresses.
_NOT_A_NUMBER = re.compile(r"[^\W\d]|[@:;#*~,]")
_ORDINARY = (
    PhoneNumberType.MOBILE,
    PhoneNumberType.FIXED_LINE,
    PhoneNumberType.FIXED_LINE_OR_MOBILE,
)
_FICTIONAL = "+1555"  # an area code that is kept from use, so examples and tests reach nobody


def e164(text: str, country: str) -> str | None:
    """The number as +15555550101, or None if it is not a whole phone number."""
    return _e164(text, country) if len(text) <= LONGEST else None


@lru_cache(maxsize=4096)
def _e164(text: str, country: str) -> str | None:
    if _NOT_A_NUMBER.search(text):
        return None
    try:
        number = phonenumbers.parse(text, country)
    except NumberParseException:
        return None
    if phonenumbers.is_possible_number_with_reason(number) != ValidationResult.IS_POSSIBLE:
        return None
    if not number.national_number:
        return None  # some carriers send all zeros for a withheld number
    return phonenumbers.format_number(number, PhoneNumberFormat.E164)


@lru_cache(maxsize=4096)
def national(number: str, country: str) -> str:
    """The number as people in `country` write it. Anything else comes back as it is."""
    whole = e164(number, country)
    if whole is None:
        return number
    parsed = phonenumbers.parse(whole)
    at_home = parsed.country_code == phonenumbers.country_code_for_region(country)
    style = PhoneNumberFormat.NATIONAL if at_home else PhoneNumberFormat.INTERNATIONAL
    return phonenumbers.format_number(parsed, style)


@lru_cache(maxsize=4096)
def is_ordinary(number: str, countries: frozenset[str]) -> bool:
    """Whether it is a mobile or a landline in one of the countries, of which some 25 share +1."""
    if not number.startswith("+") or e164(number, "US") != number:
        return False
    if number.startswith(_FICTIONAL):
        return 1 in map(phonenumbers.country_code_for_region, countries)
    parsed = phonenumbers.parse(number)
    at_home = phonenumbers.region_code_for_number(parsed) in countries
    return at_home and phonenumbers.number_type(parsed) in _ORDINARY
