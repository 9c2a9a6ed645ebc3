"""What all hearing starts from: the caller's text as plain words, and the way to ask again."""

from anyascii import anyascii

LONGEST_PHRASE = 200


class Unclear(Exception):
    """The words gave no single value. `question` is for the caller, and never quotes them."""

    def __init__(self, question: str) -> None:
        super().__init__(question)
        self.question = question


def plain(text: str, question: str) -> str:
    """Lower-case ASCII; text that is too long is met with the question instead."""
    if len(text) <= LONGEST_PHRASE:
        text = anyascii(text)
    if len(text) > LONGEST_PHRASE:
        raise Unclear(question)
    return text.lower()
