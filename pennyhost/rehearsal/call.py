"""One call in progress. Whoever holds it plays the model; the call plays SignalWire.

The holder may play the caller too, with `hear`. Until then the caller is imagined: no transcript is
sent, and the model never has to wait for them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pennyhost.rehearsal import bodies
from pennyhost.rehearsal.listening import Listening
from pennyhost.rehearsal.place import GATHER_SUBMIT, HANGUP, Place
from pennyhost.rehearsal.platform_log import CallLog
from pennyhost.rehearsal.rewriting import rewritten
from pennyhost.rehearsal.script import Script
from pennyhost.rehearsal.swml import Effects, PicksUp, expand
from pennyhost.rehearsal.unknowns import Unknowns
from pennyhost.rehearsal.wire import Json, PlatformError, Wire

HOOK = "hangup_hook"
USUAL_PAUSE = 700


class NotOffered(PlatformError):
    """The model could not have made this move in the step where the call stands."""


@dataclass(frozen=True)
class Reply:
    """A tool's answer: `result` and `prompt` are for the model, `spoken` is for the caller."""

    result: str
    prompt: str
    actions: list[Json]
    events: list[Json]
    spoken: list[str]
    body: Json

    @property
    def event(self) -> Json | None:
        if len(self.events) > 1:
            raise PlatformError(f"The reply has {len(self.events)} events, not one.")
        return self.events[0] if self.events else None


NO_REPLY = Reply("", "", [], [], [], {})


class Call:
    """Made by `Platform.dial`.

    An attribute is replaced, never altered in place, so a shallow copy can take back a lost reply.
    """

    def __init__(
        self,
        wire: Wire,
        call_id: str,
        caller: str | None,
        swml: Json,
        picks_up: PicksUp,
        unknowns: Unknowns,
    ) -> None:
        self.id, self.caller, self.swml = call_id, caller, swml
        self._wire, self._picks_up, self._unknowns = wire, picks_up, unknowns
        self.script = script = Script(swml)
        self.place = Place(script.prompt.get("contexts", {}), tuple(script.functions)).start()
        self._listening = Listening.of(script.ai)
        self.global_data: Json = script.ai.get("global_data", {})
        self.heard: list[str] = []  # all that the platform itself has spoken
        self.events: list[Json] = []
        self.transfers: list[str] = []  # the numbers dialled, whether or not anyone answered
        self.texts: list[Json] = []  # the settings of each `send_sms` verb that ran
        # How many milliseconds of silence now end the caller's turn.
        self.pause: int = script.params.get("end_of_speech_timeout", USUAL_PAUSE)
        self.ended = self._told_to_wait = self._interruptible = False
        self._log, self._gathered_in_turn = CallLog(), 0
        self._sent: list[Json] = []
        self._snapshot: Json | None = None
        self._before_reply: Json | None = None

        opening = Effects(self.global_data, picks_up)
        opening.run(script.before)
        opening.ends |= not script.ai
        if (greeting := script.params.get("static_greeting")) and not opening.ends:
            opening.spoken.append(expand(greeting, self.global_data))
        self._obey(opening)
        self._interruptible &= not script.params.get("static_greeting_no_barge")

    @property
    def language(self) -> str:
        """The one that the platform takes the call to be in. It is never told to the agent."""
        return self._listening.language

    @property
    def languages(self) -> list[str]:
        """All that the platform listens for."""
        return list(self._listening.voices)

    @property
    def voice(self) -> str:
        return self._listening.voices[self.language]

    # What the model is given.

    @property
    def context(self) -> str:
        return self.place.context

    @property
    def step(self) -> str:
        return self.place.step

    @property
    def base_prompt(self) -> str:
        """All the instructions that come before the task."""
        gathering = self.question and self.place.gather.get("prompt")
        parts = filter(None, [*self.script.instructions(self.context), gathering])
        return self._expanded("\n\n".join(parts))

    @property
    def task(self) -> str:
        """The step's text with its facts filled in, or the open gather question."""
        return self._expanded(self.place.task)

    @property
    def question(self) -> str | None:
        """The key of the open gather question."""
        return self.place.question.get("key")

    @property
    def tools(self) -> list[str]:
        """The agent's tools that are on offer."""
        return [] if self.ended else self.place.tools

    @property
    def built_ins(self) -> list[str]:
        """The platform's own. `answer` stands for `gather_submit`."""
        return [GATHER_SUBMIT] * bool(self.question) + [HANGUP] * self._unknowns.offers_hangup

    @property
    def waits(self) -> bool:
        """Whether the model gets no turn until the caller speaks."""
        return self._told_to_wait and self._unknowns.waits_when_told and bool(self._log.turns)

    def describe(self, tool: str) -> Json:
        """A tool's name, description and JSON schema, as the model sees them."""
        declared = self.place.built_in(tool) or self.script.declared(tool)
        return {
            "name": tool,
            "description": declared.get("description", ""),
            "parameters": {"type": "object", "properties": {}} | declared.get("parameters", {}),
        }

    # What the model and the caller can do.

    def hear(self, words: str, language: str = "", *, interrupting: bool = False) -> str:
        """The caller speaks, perhaps in another language, or halfway through the platform's line.

        Gives their words as the model reads them.
        """
        self._listening = self._listening.after(words, language or self.language)
        if interrupting and self._interruptible:
            half = self.heard[-1][: len(self.heard[-1]) // 2]
            self.heard = [*self.heard[:-1], half]
            self._log = self._log if self._unknowns.logs_whole_lines else self._log.cut_short(half)
        rewrites = self.script.params.get("enable_text_normalization", "both")
        if rewrites in ("both", "heard", True) or self._unknowns.rewrites_anyway:
            words = rewritten(words, self.language)
        self._callers_turn(words, "Detected Speech")
        return words

    def press(self, keys: str) -> None:
        self._callers_turn(keys, "DTMF")

    def speak(self, words: str) -> None:
        """The model says something of its own."""
        self._check_turn("speak")
        self._log, self._before_reply = self._log.add("assistant", words), None

    def use(self, tool: str, /, **arguments: Any) -> Reply:
        """Call a tool as the model could: only while the step offers it."""
        self._check_turn(f"use {tool}")
        if tool == HANGUP and tool in self.built_ins:
            self._end("assistant")
            return NO_REPLY
        if tool not in self.tools:
            offered = ", ".join(self.tools) or "no tools"
            raise NotOffered(f"{tool} is not offered in {self.step}, which has {offered}.")
        return self.force(tool, **arguments)

    def force(self, tool: str, /, **arguments: Any) -> Reply:
        """Call any tool at any time, as no model could.

        The reply to a tool that was not on offer may name a step of any context, and the call
        follows it there. Once the call has ended, a reply changes nothing on it.
        """
        self._log = self._log.tool_called(tool)
        self._sent = [*self._sent, self._request(tool, arguments)]
        self._before_reply = vars(self) | {"_before_reply": None}
        return self._send()

    def resend(self) -> Reply:
        """Send the last request again. Its first reply counts as lost, and this one is obeyed."""
        if not self._sent:
            raise PlatformError("No tool has been called yet, so there is nothing to resend.")
        if self.ended or not (before := self._before_reply):
            return self._send(obey=False)
        vars(self).update(before, _before_reply=before, _snapshot=self._snapshot)
        return self._send()

    def answer(self, value: Any) -> None:
        """Answer the open gather question. The agent is sent nothing."""
        if self.ended or self.question is None:
            raise NotOffered("No question is open.")
        if self._gathered_in_turn == self._log.turns > 0:
            raise NotOffered("The caller has not spoken since the last answer. Ask the question.")
        self._gathered_in_turn, answers = self._log.turns, {self.question: value}
        if key := self.place.gather.get("output_key"):
            answers = {key: (self.global_data.get(key) or {}) | answers}
        self.global_data = self.global_data | answers
        self.place, self._before_reply = self.place.after_answer(), None

    @contextmanager
    def one_turn(self) -> Iterator[None]:
        """Tools that the model calls together are all sent `global_data` as it stood before."""
        self._snapshot = self.global_data
        try:
            yield
        finally:
            self._snapshot = None

    def run_out_of_time(self) -> None:
        """Reach `hard_stop_time`: the AI stops, and the verbs after it run."""
        if not self.ended:
            closing = Effects(self.global_data, self._picks_up)
            closing.run([*self.script.after, ("hangup", {})])
            self._obey(closing)

    def hang_up(self, summary: str = "") -> None:
        """The caller puts the phone down."""
        self._end("user", summary)

    def fail(self) -> None:
        """The model fails for good. Only SWML in the hook's reply can keep the caller."""
        self._end("system", fatal_error=True, error_reason="The model did not answer.")

    # SignalWire's side.

    def _check_turn(self, doing: str) -> None:
        if self.ended:
            raise NotOffered(f"The call has ended, so the model cannot {doing}.")
        if self.waits and self._snapshot is None:
            raise NotOffered(f"The model cannot {doing} until the caller has spoken.")

    def _callers_turn(self, words: str, kind: str) -> None:
        self._log, self._told_to_wait = self._log.caller(words, kind), False
        self._before_reply = None

    def _expanded(self, text: str) -> str:
        return str(expand(text, self.global_data | {"global_data": self.global_data}))

    def _request(self, tool: str, arguments: Json) -> Json:
        declared = self.script.declared(tool)
        request = bodies.tool_call(self.id, self.caller, declared, arguments, not self.ended)
        request["global_data"] = self.global_data if self._snapshot is None else self._snapshot
        if self.script.params.get("swaig_post_conversation") and self._log.turns:
            request |= self._log.fields(lagging=self._unknowns.transcript_lags and tool != HOOK)
        return request

    def _post(self, request: Json, url: str = "") -> Json:
        url = url or self.script.declared(request["function"])["web_hook_url"]
        return self._wire.post(url, request, signed=self._unknowns.signs_tools)

    def _send(self, *, obey: bool = True) -> Reply:
        tool, body = self._sent[-1]["function"], self._post(self._sent[-1])
        if body.get("post_process"):
            raise PlatformError("A rehearsal cannot play post_process.")
        actions = body.get("action", [])
        actions = [actions] if isinstance(actions, dict) else actions
        effects = Effects(self.global_data, self._picks_up)
        effects.act(actions)
        response = body.get("response", "")
        parts = response if isinstance(response, dict) else {"tool_result": response}
        prompts = [parts.get("tool_prompt"), effects.variables.get("ai_response")]
        result, prompt = parts.get("tool_result", ""), " ".join(filter(None, prompts))
        if obey and not self.ended:
            self._log = self._log.add("tool", result, function_name=tool)
            self._obey(effects, forced=tool not in self.tools)
        return Reply(result, prompt, actions, effects.events, effects.spoken, body)

    def _obey(self, effects: Effects, *, forced: bool = False) -> None:
        for line in effects.spoken:
            self._log = self._log.add("assistant-manual", line)
        was = self.context, self.step
        match effects.move:
            case ("change_context", context):
                self.place = self.place.change_context(context)
            case ("change_step", step):
                self.place = self.place.change_step(step, anywhere=forced)
        if (self.context, self.step) != was:
            self._log = self._log.add("system", self.place.task)
            self._gathered_in_turn = self._log.turns
        self.global_data, self.pause = effects.global_data, effects.pause or self.pause
        self.heard, self._interruptible = self.heard + effects.spoken, bool(effects.spoken)
        self.events, self.texts = self.events + effects.events, self.texts + effects.texts
        self.transfers = self.transfers + effects.transfers
        self._told_to_wait |= effects.waits
        if effects.ends:
            self._end("assistant")

    def _end(self, ended_by: str, summary: str = "", **failure: Any) -> None:
        if self.ended:
            return
        self.ended, self._snapshot = True, None
        if HOOK in self.script.functions:
            actions = self._post(self._request(HOOK, {}) | failure).get("action", [])
            rescue = Effects(self.global_data, self._picks_up)
            rescue.act([action for action in actions if failure and action.get("transfer")])
            self._obey(rescue)
        if url := self.script.ai.get("post_prompt_url"):
            report = bodies.report(self.id, self.caller, ended_by, summary, self._sent)
            self._post(report | self._log.fields() | {"global_data": self.global_data}, url)
