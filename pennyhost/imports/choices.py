"""How a file is read where it could be read in more than one way.

Each such point is a choice with a key. The owner's answer settles it, or else Penny's own reading
does. Where she has none it is a question, and nothing is imported until it is answered. The page
shows the choices as a form, and the command as options.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from pennyhost.house.spellings import shown
from pennyhost.imports.cells import folded
from pennyhost.imports.remarks import SheetError

YES_OR_NO = {"yes": "Yes", "no": "No"}


@dataclass(frozen=True)
class Choice:
    key: str  # a kind, such as "column", and after a colon what it is about
    label: str
    options: dict[str, str]  # the words for each answer
    value: str | None  # None while it is a question

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]


class UnansweredError(Exception):
    """The reading can't go on until a question is answered."""


class Choices:
    def __init__(self, answers: Mapping[str, str], *, typed: bool = False) -> None:
        """Answers that were `typed` may have slips. Those from a form may merely be out of date."""
        self.typed = typed
        self._answers = {folded(key): answer for key, answer in answers.items()}
        self._spelled = {folded(key): key for key in answers}
        self.made: dict[str, Choice] = {}

    def answer(self, key: str) -> str | None:
        return self._answers.get(folded(key))

    def choose(
        self, key: str, label: str, options: dict[str, str], reading: str | None = None
    ) -> str | None:
        """The owner's answer, or else Penny's `reading`, or else None, which asks."""
        if (answer := self.answer(key)) is not None:
            reading = next((one for one in options if folded(one) == folded(answer)), None)
            if reading is None:
                label = f"{shown(answer)} is not one of the choices. {label}"
        self.made[key] = Choice(key, label, options, reading)
        return reading

    @property
    def questions(self) -> list[Choice]:
        return [choice for choice in self.made.values() if choice.value is None]

    def settle(self) -> None:
        if self.questions:
            raise UnansweredError

    def refuse_unused(self, *kinds: str) -> None:
        """An answer about a column or a worksheet that the file lacks must not pass unnoticed."""
        made = set(map(folded, self.made))
        for key, spelled in self._spelled.items():
            kind, _, about = spelled.partition(":")
            if self.typed and kind in kinds and about and key not in made:
                raise SheetError(f"The file has nothing called {shown(about)} to choose.")
