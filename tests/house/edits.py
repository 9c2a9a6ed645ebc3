"""Edits the house under an open book, as an owner does by saving the file."""

from pennyhost.book.upkeep.house_file import HouseWatch


def edit_house(book, file, *replacements, more="", finish=True):
    """Save the house in force as `file`, with some text replaced, and have the book take it.

    With `finish=False`, the nights after today are left to be worked out, as in a busy book.
    """
    HouseWatch(book).start()
    with book.read() as uow:
        text = uow.kept.version.text
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    book.settings.house_path = file
    file.write_text(text + more)
    watch = HouseWatch(book)
    watch.look() if finish else watch.start()
