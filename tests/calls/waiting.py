"""Counts what a caller waits for, as the stand-in asks a scripted model to take a common call."""

import json
from copy import copy
from typing import NamedTuple

from pennyhost.rehearsal.model import Conversation, Message, instructions, offered
from pennyhost.rehearsal.place import GATHER_SUBMIT
from tests.rehearsal.endpoint import uses
from tests.restaurant import book_by_phone

# `step_sizes` of the SWML that commit 005ec80 serves for the default house, with texting off and
# on: `swaig-test penny.py --dump-swml --raw` there, then `python -m benchmarks.waiting FILE` here.
RELEASED = {
    "triage": (2638, 2638),
    "gather": (1411, 1411),
    "search": (1927, 1927),
    "details": (2220, 2220),
    "choosing": (3141, 3141),
    "read_back": (2761, 2761),
    "contact": (2667, 2667),
    "booked": (2352, 2533),
    "managing": (2257, 2477),
    "verified": (3501, 3501),
    "reservation": (3424, 3424),
    "changing": (2410, 2410),
    "cancelling": (1750, 1750),
    "message": (2502, 2502),
}
# The release had one step where there are now two.
SPLIT_FROM = {"referred": "details", "today": "reservation"}


def released_size(step, texting):
    return RELEASED[SPLIT_FROM.get(step, step)][texting]


def prompt_size(system, tools):
    """In characters, without the dialogue."""
    return len(system) + len(json.dumps(tools, ensure_ascii=False, separators=(",", ":")))


def step_sizes(call):
    """Before any fact is filled in. A step that gathers is taken at its first question."""
    sizes, there = {}, copy(call)
    for context in call.place.contexts:
        for step in call.place.steps_of(context):
            there.place = call.place.change_context(context).change_step(step)
            sizes[step] = prompt_size(instructions(there), offered(there))
    return sizes


class Waiting(NamedTuple):
    requests: list[int]  # to the model, in each of the caller's turns
    prompts: list[int]  # the size of each request's
    words: int  # that the platform spoke, the greeting included
    left_to_the_model: int  # replies that it had to word itself


class CapableModel:
    """Calls the turn's tool as soon as that is on offer. Asked again after that, it must speak."""

    def __init__(self):
        self.move, self.prompts, self.replies = None, [], 0

    def complete(self, messages, tools, *_):
        self.prompts.append(prompt_size(messages[0]["content"], tools))
        if not self.move:
            self.replies += 1
            return Message(content="Well.")
        (tool, arguments), schemas = self.move, {t["name"]: t["parameters"] for t in tools}
        if GATHER_SUBMIT in schemas and tool not in schemas:
            return Message(**uses(GATHER_SUBMIT, answer=arguments.pop("party_size")))
        self.move, takes = None, schemas[tool]["properties"]
        return Message(**uses(tool, **{k: v for k, v in arguments.items() if k in takes}))


def fill_sunday(line):
    for _ in range(2):
        book_by_phone(line, party_size=6, date="Sunday", name="Bell")


def play(line, common, language):
    """Gives the call, and what was waited for."""
    call, model, requests = line.platform.dial(), CapableModel(), []
    talk = Conversation(call, model)
    for turn in common.turns:
        assert not common.done(line.book, call)
        model.move = turn.tool, turn.arguments(language) | {"language": language}
        talk.say(turn.words(language), language)
        requests.append(len(model.prompts) - sum(requests))
    words = sum(len(said.split()) for said in call.heard)
    return call, Waiting(requests, model.prompts, words, model.replies)
