"""Score Penny's hearing on a folder of labelled phrases, and time it.

    python benchmarks/hearing.py FOLDER [--language es] [--part working|held-out|all] [--speed]

The folder holds any of dates.jsonl, times.jsonl, parties.jsonl and answers.jsonl;
docs/developers/hearing.md
gives the format.
"""

import argparse
import json
import random
import re
import sys
import timeit
from collections import Counter
from dataclasses import replace
from datetime import date, datetime, time
from itertools import permutations
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from pennyhost.house.languages import LANGUAGES
from pennyhost.speech import codes, hearing, names
from pennyhost.speech.answers import LONGEST_ANSWER

SEED = 2027
NOW = datetime(2027, 3, 3, 15)
# What the cases whose source is "written" reply to.
READ_BACK = hearing.ReadBack("booking", date(2027, 3, 5), time(19), 2, "Ida Voss", NOW.date())
# For --speed: common phrases, words to repeat up to the longest phrase, and to the longest reply.
TIMED = {
    "en": (
        (
            ("date", "tomorrow"),
            ("date", "2027-03-05"),
            ("date", "Friday, March 5"),
            ("time", "7:30 PM"),
            ("time", "quarter past seven in the evening"),
            ("party", "four"),
            ("answer", "Yes, please."),
            ("answer", "yes friday at seven is there parking"),
        ),
        (
            ("date", "friday "),
            ("date", "the 5th, no, "),
            ("time", "7 "),
            ("time", "twenty "),
            ("time", "i would really "),
            ("party", "my wife and "),
            ("name", "Jo, J O N, "),
            ("code", "K and "),
        ),
        ("yes that's great ", "is there a ", "what ", "ok. ", "7 ", "x "),
    ),
    "es": (
        (
            ("date", "mañana"),
            ("date", "el viernes 5 de marzo"),
            ("time", "a las siete y media de la noche"),
            ("party", "somos cuatro"),
            ("answer", "Sí, por favor."),
        ),
        (
            ("date", "el viernes "),
            ("date", "el cinco, no, "),
            ("time", "7 y "),
            ("time", "veinte "),
            ("time", "como a las "),
            ("party", "mi esposa y "),
        ),
        ("sí está bien ", "tienen ", "ok. ", "7 ", "x "),
    ),
}


def part_of(case):
    """Split by phrase, not by row, so that a recurring phrase is never on both sides."""
    phrase = " ".join(re.findall(r"\w+", case["text"].casefold()))
    return "held-out" if random.Random(f"{SEED} {phrase}").random() < 1 / 3 else "working"


def read_cases(folder, part):
    for file in sorted(folder.glob("*.jsonl")):
        for line in file.read_text(encoding="utf-8").splitlines():
            case = json.loads(line)
            if part in ("all", case.get("part") or part_of(case)):
                yield case


def answer(kind, text, now, language):
    try:
        if kind == "answer":
            return hearing.hear_answer(text, language, read_back=READ_BACK)
        if kind == "name":
            return names.surname_is_near(text, "Maria Rivera", language)
        if kind == "code":
            return codes.sounds_like(text, "K7QP4M", language)
        if kind == "date":
            return hearing.hear_date(text, now, language=language).isoformat()
        if kind == "time":
            window = hearing.hear_when(
                None, text, now, seatings=lambda _: hearing.DINNER, language=language
            ).window
            if window is None:
                return "ask"
            earliest, latest = (f"{edge:%H:%M}" for edge in (window.earliest, window.latest))
            return earliest if window.exact else f"{earliest}-{latest}"
        return hearing.hear_party(text, language=language)
    except hearing.Unclear:
        return "ask"


def verdict_on(heard, case):
    """A range is scored against the case's `range`. With none, it can only stand for an ask."""
    expect = [case["range"]] if "range" in case else case["expect"]
    if heard in expect:
        return "right"
    if case["kind"] == "time" and "-" in heard and "range" not in case:
        earliest, latest = heard.split("-")
        if "ask" in expect:
            return "range"
        return "ask" if any(earliest <= each <= latest for each in expect) else "wrong"
    return "ask" if heard == "ask" else "wrong"


def score(cases, language, show_misses):
    tallies, verdicts = {}, ("right", "range", "ask", "wrong")
    for case in cases:
        now = datetime.fromisoformat(case["now"])
        heard = answer(case["kind"], case["text"], now, language)
        verdict = verdict_on(heard, case)
        tallies.setdefault(case["kind"], Counter())[verdict] += 1
        if verdict != "right" and show_misses:
            print(f"{verdict}: {case['text']!r} on {now:%a %F %R}: {heard}, for {case['expect']}")
    print(f"\n{'kind':6}{'cases':>6}" + "".join(f"{verdict:>15}" for verdict in verdicts))
    for kind, tally in tallies.items():
        total = tally.total()
        cells = (f"{tally[v]} ({tally[v] / total:.1%})" for v in verdicts)
        print(f"{kind:6}{total:6}" + "".join(f"{cell:>15}" for cell in cells))


def score_answers(cases, language, show_misses):
    print(f"\n{'replies':24}{'yeses taken':>22}{'refusals taken':>22}")
    for title, bare in (("as written", False), ("with no punctuation", True)):
        taken, total = Counter(), Counter()
        for case in cases:
            text, (expect,) = case["text"], case["expect"]
            if bare:
                text = re.sub(r"[,;¡!¿?]|\.(?!\d)", " ", text).lower()
            read_back = replace(READ_BACK, kind=case.get("to", "booking"))
            told = case["source"] == "written"
            heard = hearing.hear_answer(text, language, read_back=read_back if told else None)
            total[expect] += 1
            taken[expect] += heard
            if show_misses and heard != (expect == "yes"):
                print(f"  not heard as {expect}: {text!r}")
        cells = (f"{taken[e]} of {total[e]} ({taken[e] / total[e]:.1%})" for e in ("yes", "no"))
        print(f"{title:24}" + "".join(f"{cell:>22}" for cell in cells))


def microseconds(kind, text, language, number=100):
    runs = timeit.repeat(lambda: answer(kind, text, NOW, language), number=number, repeat=9)
    return min(runs) / number * 1e6


def show_speed(language):
    common, repeated, replies = TIMED[language]
    print("\ncommon phrases, microseconds each")
    for kind, text in common:
        print(f"{text:40}{microseconds(kind, text, language):8.1f}")
    lengths = [hearing.LONGEST_PHRASE // share for share in (8, 4, 2, 1)]
    print(f"\n{'microseconds a character, at length':40}" + "".join(f"{n:8}" for n in lengths))
    for kind, unit in repeated:
        costs = (microseconds(kind, (unit * n)[:n], language) / n for n in lengths)
        print(f"{unit + '...':40}" + "".join(f"{cost:8.2f}" for cost in costs))
    print(f"\nthe longest reply, of {LONGEST_ANSWER} characters, in milliseconds")
    for unit in replies:
        text = (unit * LONGEST_ANSWER)[:LONGEST_ANSWER]
        print(f"{unit + '...':40}{microseconds('answer', text, language, number=1) / 1000:8.1f}")
    print(f"\n10 MB is refused in {microseconds('date', 'x' * 10**7, language):.1f} microseconds")


def score_surnames(file):
    """How often one surname opens a booking under another."""
    surnames = file.read_text(encoding="utf-8").split()
    pairs = list(permutations(surnames, 2))
    for passes in (names.surname_matches, names.surname_is_near):
        passed = sum(passes(heard, f"Pat {booked}") for heard, booked in pairs)
        print(f"{passes.__name__}: {passed} of {len(pairs)} ({passed / len(pairs):.3%})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--part", choices=("working", "held-out", "all"), default="working")
    parser.add_argument("--misses", action="store_true", help="list held-out misses too")
    parser.add_argument("--speed", action="store_true", help="time common and long phrases too")
    parser.add_argument("--surnames", type=Path, help="a file of surnames to try on each other")
    options = parser.parse_args()
    cases = list(read_cases(options.folder, options.part))
    if not cases:
        parser.error(f"{options.folder} has no cases")
    language = options.language
    show_misses = options.misses or options.part == "working"
    if phrases := [case for case in cases if case["kind"] != "answer"]:
        score(phrases, language, show_misses)
    if replies := [case for case in cases if case["kind"] == "answer"]:
        score_answers(replies, language, show_misses)
    if options.surnames:
        score_surnames(options.surnames)
    if options.speed:
        show_speed(language)


if __name__ == "__main__":
    main()
