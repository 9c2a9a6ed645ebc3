"""A file's languages."""

import pytest

from pennyhost.book.importing.taking_back import take_back
from tests.restaurant import rows
from tests.sheets.files import HOUSE, bring, exported, exported_rows, load, one

BOTH = HOUSE.model_copy(update={"languages": ("en", "es")})


@pytest.fixture
def speaking(open_book, house_file):
    def open_it(*languages):
        return open_book(
            **house_file(("\ntimezone =", f"\nlanguages = {list(languages)}\ntimezone ="))
        )

    return open_it


@pytest.mark.parametrize(
    ("header", "cell", "language", "notes"),
    [
        ("language", "es", "es", ""),
        ("Guest Language", " SPANISH ", "es", ""),
        ("Idioma", "español", "es", ""),
        ("Idioma", "Inglés", "en", ""),
        ("Preferred Language", "es-MX", "es", ""),
        ("Language", "n/a", "", ""),
        ("Language", "French", "", "Language: French"),
        ("Language", "English / Spanish", "", "Language: English / Spanish"),
    ],
)
def test_what_names_a_language(header, cell, language, notes):
    row = one(BOTH, **{header: cell})
    assert (row.language, row.notes) == (language, notes)


def test_a_row_that_names_none_has_the_houses_first(speaking):
    book = speaking("es", "en")
    report = bring(
        book, {"idioma": ""}, {"idioma": "en", "name": "Bo"}, {"idioma": "ASL", "size": 2}
    )
    assert sorted(b.language for b in rows(book)) == ["en", "es", "es"]
    assert "does not speak was kept in the notes (row 4)" in " ".join(report.remarks)


def test_a_language_that_the_house_lacks_is_a_note_too_and_survives_an_export(book):
    bring(book, {"language": "Spanish"})
    [row], before = exported_rows(book), exported(book)
    assert (row["notes"], list(row.items())[-1]) == ("Language: Spanish", ("language", "es"))
    take_back(book, 1)
    load(book, before)
    assert exported(book) == before


def test_a_later_file_changes_a_language_and_is_taken_back(speaking):
    book, ada = speaking("en", "es"), {"ref": "R-100200"}
    bring(book, ada | {"language": "es"})
    assert bring(book, ada).already == bring(book, ada | {"language": ""}).already == 1
    later = bring(book, ada | {"language": "English"})
    assert (later.updated, rows(book)[0].language) == (1, "en")
    take_back(book, later.number)
    assert rows(book)[0].language == "es"
