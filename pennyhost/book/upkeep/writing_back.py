"""Writes the house in force to the house file, whole or not at all."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from shutil import copymode
from tempfile import TemporaryDirectory

from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.file import DEFAULT_HOUSE
from pennyhost.settings.model import Settings


class WriteError(Exception):
    """The book has a change that the file can't be given."""


def own_path(settings: Settings) -> Path:
    """Where a change is written, which is never one of the samples that come with Penny."""
    path = settings.house_path
    if path and path.resolve().parent != DEFAULT_HOUSE.resolve().parent:
        return path
    return Path("house.toml").absolute()


def write_back(book: Book, is_behind: Callable[[UnitOfWork], bool] | None = None) -> None:
    """Replace a file that `is_behind`. Without that, replace any, and set a copy of it aside."""
    path = own_path(book.settings).resolve()
    with book.read() as uow:
        text = uow.kept.version.text if uow.kept else ""

    def swap(uow: UnitOfWork, draft: Path) -> None:
        # Under the book's lock, so that no two workers write versions out of order.
        if not uow.kept or uow.kept.version.text != text or (is_behind and not is_behind(uow)):
            return
        if not is_behind and path.exists():
            raw = path.read_bytes()
            path.with_stem(f"{path.stem}-set-aside-{sha256(raw).hexdigest()[:6]}").write_bytes(raw)
        draft.replace(path)

    try:
        with TemporaryDirectory(dir=path.parent) as folder:
            _write_like(path, draft := Path(folder, path.name), text)
            book.write("penny", partial(swap, draft=draft))
    except OSError as error:
        raise WriteError(
            f"The changes made at the stand can't be written to {path}. {error.strerror}."
        ) from None


def _write_like(original: Path, draft: Path, text: str) -> None:
    with draft.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    if original.exists():
        found = original.stat()
        # A rename would get round the owner's wish, and so would root.
        if not (os.access(original, os.W_OK) and found.st_mode & 0o222):
            raise PermissionError(0, "It is read-only")
        copymode(original, draft)
        with suppress(PermissionError):  # only root may give a file away
            os.chown(draft, found.st_uid, found.st_gid)
