"""The House page. Every change goes from a form, through a look at what it would do, to Save."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from pennyhost.book import questions
from pennyhost.book.house_doubts import doubts
from pennyhost.book.unit_of_work import Book, Kept
from pennyhost.book.upkeep import house_edits, house_file
from pennyhost.book.upkeep.writing_back import WriteError, write_back
from pennyhost.hoststand import house_form
from pennyhost.hoststand.fields import Key
from pennyhost.hoststand.house_entries import FormError, changed, entries, new_entry, titled
from pennyhost.hoststand.house_inputs import pairs
from pennyhost.hoststand.house_oversights import oversights
from pennyhost.hoststand.house_sections import SECTIONS, Section
from pennyhost.hoststand.house_wording import beside_fields, changes, explained, week
from pennyhost.hoststand.visit import Stand, Visit
from pennyhost.house.file import HouseError, parse_house
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.likely_mistakes import likely_mistakes
from pennyhost.house.rules import House
from pennyhost.house.stand_changes import count_in
from pennyhost.house.values import printable
from pennyhost.ledger import houses
from pennyhost.ledger.house_edits import versions
from pennyhost.ledger.houses import HOUSES
from pennyhost.ledger.transaction import LedgerError
from pennyhost.settings.env_file import SettingsError
from pennyhost.speech.hours import say_hours
from pennyhost.speech.house_names import called, is_translated

HOME = "/stand/house"
VERSIONS_A_PAGE = 15
router = APIRouter(prefix=HOME)


async def _sent(request: Request) -> FormData:
    return await request.form()


async def _section(slug: str) -> Section:
    if slug not in SECTIONS:
        raise HTTPException(404)
    return SECTIONS[slug]


Sent = Annotated[FormData, Depends(_sent)]
Part = Annotated[Section, Depends(_section)]


@router.get("")
def overview(stand: Stand) -> Response:
    house = _kept(stand.book).house
    with stand.book.read() as uow:
        asked = questions.unanswered(uow)
        file_troubles = [item.body for item in houses.file_warnings(uow.tx)]
    return stand.page(
        "house.html",
        sections=[(slug, one, entries(house, one)) for slug, one in SECTIONS.items()],
        week=week(house, stand.tonight),
        doubts=_doubts(stand, house),
        asked=asked,
        file_troubles=file_troubles,
    )


@router.post("/questions")
def dismiss(stand: Stand, asked: Annotated[list[Key], Form()]) -> Response:
    stand.write(lambda uow: questions.remove(uow, asked))
    return _go(stand, HOME, "The question is dismissed.")


@router.get("/versions")
def history(stand: Stand, last: Key = 2**53 - 1) -> Response:
    with stand.book.read() as uow:
        found = versions(uow.tx, last, VERSIONS_A_PAGE + 1)
        in_force = houses.newest(uow.tx)
    read = [(version, _readable(version.text)) for version in found]
    rows = [
        (
            version,
            count_in(version.text) > count_in(earlier.text),
            list(changes(old, new)) if old and new and earlier != version else None,
        )
        for (version, new), (earlier, old) in pairwise(read + read[-1:])
    ]
    return stand.page(
        "house_versions.html",
        rows=rows[:VERSIONS_A_PAGE],
        in_force=in_force,
        older=found[VERSIONS_A_PAGE:],
    )


@router.post("/versions/{key}")
def bring_back(stand: Stand, key: Key, sent: Sent) -> Response:
    with stand.book.read() as uow:
        version = HOUSES.get(uow.tx, key)
    if not version:
        raise HTTPException(404)
    return _replace(stand, sent, lambda: version.text, "Bring back this version?")


@router.post("/file/use")
def use_file(stand: Stand, sent: Sent) -> Response:
    read = stand.book.settings.read_house_file
    return _replace(stand, sent, lambda: read().text, "Use the file?", set_aside=True)


@router.post("/file/rewrite")
def rewrite_file(stand: Stand) -> Response:
    return _saved(stand, HOME, "The file now says what this page says.", set_aside=True)


@router.get("/{slug}")
def listing(stand: Stand, slug: str, section: Part) -> Response:
    found = entries(_kept(stand.book).house, section)
    if section.shape == "one":
        entry = found[0] if found else new_entry(section)
        return _form(stand, section, house_form.Form(entry, entry.values))
    return stand.page("house_list.html", slug=slug, section=section, entries=found)


@router.get("/{slug}/edit")
def edit_form(
    stand: Stand, section: Part, at: Key | None = None, title: str = "", asked: Key = 0
) -> Response:
    if at is not None:
        if not (alike := titled(_kept(stand.book).house, section, title, at)):
            return _go(stand, HOME, "That has just been renamed or removed.")
        entry = alike[0]
        return _form(stand, section, house_form.Form(entry, entry.values))
    entry = new_entry(section)
    form = house_form.Form(entry, entry.values)
    if question := _question(stand.book, asked):
        topic = " ".join(questions.key_words(stand.house, question.wordings[0]))
        form.typed = entry.values | {"name": [topic]}
    return _form(stand, section, form, asked)


@router.post("/{slug}/edit")
def edit(
    stand: Stand, slug: str, section: Part, sent: Sent, asked: Annotated[Key, Form()] = 0
) -> Response:
    book, removing = stand.book, bool(section.noun) and "remove" in sent
    home = HOME if asked or section.shape == "one" else f"{HOME}/{slug}"
    if repeat := _if_saved_already(stand, sent, home):
        return repeat
    base = _kept(book, with_file=True)
    form = house_form.received(base.house, section, sent)
    if removing and form.entry.at is None:
        return _go(stand, home, "That is no longer there.")
    if "back" in sent or (form.errors and not removing):
        return _form(stand, section, form, asked)
    place = ""
    try:
        typed = None if removing else form.typed
        text, place, rename = changed(base.version.text, base.house, form.entry, typed)
        proposed = seated = house_edits.propose(book.settings, base, text, rename)
        if rename:  # the book has the old name until the save
            as_named = form.typed | {"name": form.entry.values["name"]}
            text = changed(base.version.text, base.house, form.entry, as_named).text
            seated = house_edits.propose(book.settings, base, text)
        question = _question(book, asked)
        if _confirmed(sent, proposed) and house_edits.save(book, proposed, question):
            return _saved(stand, home)
        return _review(stand, sent, proposed, seated.house, form=form, asked=asked)
    except FormError as error:
        form.errors = error.errors
    except HouseError as error:
        form.errors = beside_fields(
            str(error).split("\n  ")[1:], None if removing else section, place
        )
    except SettingsError:
        form.errors = {"own_numbers": "Penny puts calls through to one of these. Take it out."}
    except LedgerError:
        form.errors = {"": "The book can't be reached just now. Try again in a moment."}
    return _form(stand, section, form, asked)


def _replace(
    stand: Visit, sent: FormData, text: Callable[[], str], heading: str, *, set_aside: bool = False
) -> Response:
    """Put a whole other text in place of the house's."""
    if repeat := _if_saved_already(stand, sent, HOME):
        return repeat
    try:
        proposed = house_edits.propose(
            stand.book.settings, _kept(stand.book, with_file=True), text()
        )
    except (HouseError, SettingsError) as error:
        raise HTTPException(422, str(error)) from None
    if _confirmed(sent, proposed) and house_edits.save(stand.book, proposed):
        return _saved(stand, HOME, set_aside=set_aside)
    return _review(stand, sent, proposed, proposed.house, heading=heading)


def _confirmed(sent: FormData, proposed: house_edits.Edit) -> bool:
    """Save carries the digest of the text that was shown, so no other can be saved unseen."""
    return sent.get("save") == house_file.digest(proposed.text)


def _if_saved_already(stand: Visit, sent: FormData, home: str) -> Response | None:
    with stand.book.read() as uow:
        known = "save" in sent and houses.last_saved(uow.tx, printable(str(sent["save"])))
    return _go(stand, home, "That was saved already.") if known else None


def _review(
    stand: Visit, sent: FormData, proposed: house_edits.Edit, seated: House, **values: Any
) -> Response:
    old, new = proposed.base.house, proposed.house
    return stand.page(
        "house_review.html",
        narrow=True,
        base=old,
        overtaken="save" in sent,
        removing="remove" in sent,
        digest=house_file.digest(proposed.text),
        changes=list(changes(old, new)),
        doubts=[doubt for doubt in _doubts(stand, new) if doubt not in _doubts(stand, old)]
        + list(oversights(stand.book, old, new, stand.tonight)),
        misfits=list(house_edits.would_not_fit(stand.book, proposed.base, seated)),
        week=week(new, stand.tonight),
        week_before=week(old, stand.tonight),
        hours={code: say_hours(new, stand.tonight, code) for code in new.languages},
        **values,
    )


def _form(stand: Visit, section: Section, form: house_form.Form, asked: int = 0) -> Response:
    return stand.page(
        "house_form.html",
        422 if form.errors else 200,
        narrow=True,
        slug=stand.request.path_params["slug"],
        section=section,
        form=form,
        base=stand.book.settings.house,
        pairs=pairs,
        languages=LANGUAGES,
        usual_names=_usual_names(stand.house, form.entry.name),
        asked=asked,
        question=_question(stand.book, asked),
        origin=stand.book.settings.origin,
        is_public=stand.book.settings.is_public,
    )


def _usual_names(house: House, name: str) -> dict[str, str]:
    """What guests hear if a box is left empty."""
    known = (code for code in house.languages if name and is_translated(house, name, code))
    return {code: called(house, name, code) for code in known}


def _saved(
    stand: Visit, home: str, words: str = "Saved. Penny goes by it now.", *, set_aside: bool = False
) -> Response:
    with suppress(LedgerError, WriteError):  # the next look tells staff
        if set_aside:
            write_back(stand.book)
    with suppress(LedgerError):
        if house_file.HouseWatch(stand.book, starting=False).compare():
            home, words = HOME, "Penny goes by this page, but the file does not match it."
    return _go(stand, home, words)


def _go(stand: Visit, home: str, words: str) -> Response:
    stand.request.session["toast"] = (words, None)
    return RedirectResponse(home, 303)


def _kept(book: Book, *, with_file: bool = False) -> Kept:
    """`with_file` takes an edit of the file that the server has yet to notice."""
    if with_file:
        with suppress(LedgerError):
            house_file.HouseWatch(book, starting=False).compare()
    with book.read() as uow:
        if not uow.kept:
            raise HTTPException(503, "The book has yet to take a house. Try again in a moment.")
        return uow.kept


def _question(book: Book, key: int) -> questions.Asked | None:
    if not key:
        return None
    with book.read() as uow:
        return next((one for one in questions.unanswered(uow) if key in one.ids), None)


def _readable(text: str) -> House | None:
    """Another release of Penny may have taken a text that this one can't read."""
    with suppress(HouseError):
        return parse_house(text, Path())
    return None


def _doubts(stand: Visit, house: House) -> list[str]:
    return [
        explained(one, house) for one in (*likely_mistakes(house), *doubts(house, stand.tonight))
    ]
