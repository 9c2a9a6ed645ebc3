from pennyhost.book import questions
from pennyhost.book.conversation import Conversation
from pennyhost.book.upkeep.housekeeping import sweep
from pennyhost.ledger.questions import QUESTIONS
from tests.restaurant import rows


def ask(book, *calls):
    """Each call is an id and what was asked on it."""

    def work(uow):
        for call_id, *asked in calls:
            for words in asked:
                questions.keep(Conversation(uow, call_id, "", "phone"), words)

    book.write("test", work)


def listed(book):
    with book.read() as uow:
        return [(asked.calls, set(asked.wordings)) for asked in questions.unanswered(uow)]


def test_near_wordings_are_one_question_and_a_call_counts_once(book):
    dogs = ["Do you allow dogs?", "Can I bring my dog", "are DOGS allowed"]
    dress = ["Is there a dress code?", "What's the dress code", "dress code?"]
    ask(book, ("a", dogs[0], *dress, *dress), ("b", dogs[1], "Can we bring wine?"))
    ask(book, ("c", dogs[2], "Is there a wine list?", " \n"))
    assert listed(book) == [
        (3, set(dogs)),
        (1, {"Is there a wine list?"}),
        (1, {"Can we bring wine?"}),
        (1, set(dress)),
    ]


def test_questions_are_bounded_and_lapse(book, clock, monkeypatch):
    monkeypatch.setattr(questions, "MOST_KEPT", 7)
    ask(book, ("a", *"123456789"))
    assert [row.words for row in rows(book, QUESTIONS)] == [*"12345"]
    clock.advance(days=30)
    ask(book, ("b", "x", "y", "long " * 1000))
    *short, long = [row.words for row in rows(book, QUESTIONS)]
    assert (short, len(long), long[-1]) == ([*"2345xy"], 200, "…")
    clock.advance(days=31)
    sweep(book)
    assert {row.call_id for row in rows(book, QUESTIONS)} == {"b"}
