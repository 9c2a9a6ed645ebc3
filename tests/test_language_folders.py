"""Each language has all that English has: the same messages, values, modules and names."""

import ast
import re
import shutil
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from pennyhost.house.languages import LANGUAGES

SPEECH = Path(__file__).parent.parent / "pennyhost" / "speech"
OTHERS = sorted(LANGUAGES.keys() - {"en"})


def messages(file):
    """As a list, since Babel would let a second entry for one id pass."""
    text = file.read_text(encoding="utf-8")
    ids = [found for found in re.findall(r'(?m)^msgid "(.*)"', text) if found]
    catalogue = read_po(text.splitlines())
    return [(key, catalogue[key].string) for key in ids]


def placeholders(words):
    return {name for _, name, _, _ in Formatter().parse(words) if name is not None}


def public_names(file):
    names = set()
    for node in ast.parse(file.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            names |= {n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)}
    return {name for name in names if not name.startswith("_")}


def unmatched(english, other):
    yield from (f"lacks {name}" for name in sorted(english - other))
    yield from (f"has a spare {name}" for name in sorted(other - english))


def catalogue_faults(english, other):
    listed = messages(other)
    ours, theirs = dict(messages(english)), dict(listed)
    yield from unmatched(ours.keys(), theirs.keys())
    yield from ["has a message twice"] * (len(listed) != len(theirs))
    for key in sorted(ours.keys() & theirs.keys()):
        has_words = re.search(r"[A-Za-z]{2}", re.sub(r"\{\w*\}", "", ours[key]))
        if not theirs[key].strip():
            yield f"{key} is empty"
        elif placeholders(ours[key]) != placeholders(theirs[key]):
            yield f"{key} has other placeholders"
        elif has_words and ours[key] == theirs[key] and "format." not in key:
            yield f"{key} is still in English"


def faults(folder):
    english = SPEECH / "en"
    ours, theirs = ({f.name for f in each.glob("*.p[oy]")} for each in (english, folder))
    yield from unmatched(ours, theirs)
    for name in sorted(ours & theirs):
        files = english / name, folder / name
        if name.endswith(".po"):
            yield from (f"{name}: {fault}" for fault in catalogue_faults(*files))
        else:
            yield from (f"{name}: {fault}" for fault in unmatched(*map(public_names, files)))


def test_each_language_has_a_folder_and_each_folder_a_language():
    assert {file.parent.name for file in SPEECH.glob("*/*.po")} == LANGUAGES.keys()


@pytest.mark.parametrize("language", OTHERS)
def test_a_language_has_all_that_english_has(language):
    assert list(faults(SPEECH / language)) == []


@pytest.mark.parametrize(
    ("name", "right", "wrong", "fault"),
    [
        ("messages.po", r'msgid "goodbye"\n.*', "", "messages.po: lacks goodbye"),
        ("messages.po", r"\Z", '\nmsgid "hello"\nmsgstr "Hola."\n', "has a spare hello"),
        ("messages.po", r"\Z", '\nmsgid "goodbye"\nmsgstr "Adiós."\n', "has a message twice"),
        ("messages.po", r'("goodbye"\n).*', r'\1msgstr ""', "goodbye is empty"),
        ("messages.po", r'("goodbye"\n.*)"', r'\1 {name}"', "goodbye has other placeholders"),
        ("messages.po", r"\{house\}", "casa", "greeting has other placeholders"),
        ("messages.po", r'("ask.date"\n).*', r'\1msgstr "Which day would you like?"', "in English"),
        ("rehearsing.py", "AN_AI =", "_AN_AI =", "rehearsing.py: lacks AN_AI"),
        ("rehearsing.py", r"\Z", "\ndef more(): ...\n", "rehearsing.py: has a spare more"),
        ("rehearsing.py", None, None, "lacks rehearsing.py"),
    ],
)
def test_each_fault_is_found(tmp_path, name, right, wrong, fault):
    file = Path(shutil.copy(SPEECH / "es" / name, tmp_path))
    assert not [found for found in faults(tmp_path) if name in found]
    if right:
        file.write_text(re.sub(right, wrong, file.read_text("utf-8"), count=1), "utf-8")
    else:
        file.unlink()
    assert fault in " ".join(faults(tmp_path))
