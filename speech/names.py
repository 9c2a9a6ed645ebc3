"""Whether the name a caller gives is the one on the booking."""

import re

from anyascii import anyascii


def name_key(name: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", "")))


def surname_matches(heard: str, booked_name: str) -> bool:
    said, booked = name_key(heard), name_key(booked_name)
    return bool(said) and said in (booked, booked.rpartition(" ")[2])
