"""One call in progress. Whoever holds it plays the model; the call plays SignalWire.

The holder may play the caller too, with `hear`. Until then the caller is imagined: no transcript is
sent, and the model never has to wait for them.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from pennyhost.rehearsal.place import GATHER_SUBMIT, HANGUP, Place
from pennyhost.rehearsal.platform_log import CallLog
from pennyhost.rehearsal.rewriting import rewritten
from pennyhost.rehearsal.swml import Effects, PicksUp, expand, main_verbs
from pennyhost.rehearsal.unknowns import Unknowns
from pennyhost.rehearsal.wire import PROJECT, Json, PlatformError, Wire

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


@dataclass(frozen=True)
class _Progress:
    """All that a reply can change, so that a lost reply can be taken back."""

    place: Place
    global_data: Json
    effects: tuple[Effects, ...] = ()
    log: CallLog = CallLog()  # noqa: RUF009 (it is frozen)
    waits: bool = False


class Call:
    """Made by `Platform.dial`."""

    def __init__(
        self,
        wire: Wire,
        call_id: str,
        caller: str | None,
        swml: Json,
        picks_up: PicksUp,
        unknowns: Unknowns,
    ) -> None:
        self.id = call_id
        self.caller = caller
        self.swml = swml
        self.ended = False
        self._picks_up = picks_up
        self._unknowns = unknowns
        self._requests: list[Json] = []
        self._gathered_in_turn = 0
        self._wire = wire
        self._held_back: tuple[Effects, bool] | None = None
        self._last: tuple[Json, bool] | None = None
        self._before_last: _Progress | None = None
        self._snapshot: Json | None = None

        verbs = main_verbs(swml)
        at = next((i for i, (name, _) in enumerate(verbs) if name == "ai"), len(verbs))
        self._after_ai = verbs[at + 1 :]
        opening = Effects({}, picks_up)
        opening.run(verbs[:at])
        opening.ends |= at == len(verbs)
        self._ai: Json = {} if opening.ends else verbs[at][1]
        self._params: Json = self._ai.get("params", {})
        self._swaig: Json = self._ai.get("SWAIG", {})
        self._functions = {tool["function"]: tool for tool in self._swaig.get("functions", [])}
        opening.global_data = self._ai.get("global_data", {})
        if greeting := self._params.get("static_greeting"):
            opening.spoken.append(expand(greeting, opening.global_data))
        contexts = self._ai.get("prompt", {}).get("contexts", {})
        self._now = _Progress(Place(contexts, tuple(self._functions)).start(), {})
        self._obey(opening)

    # What the model is given.

    @property
    def context(self) -> str:
        return self._now.place.context

    @property
    def step(self) -> str:
        return self._now.place.step

    @property
    def global_data(self) -> Json:
        return self._now.global_data

    @property
    def task(self) -> str:
        """The step's text with its facts filled in, or the open gather question."""
        return self._expanded(self._now.place.task)

    @property
    def question(self) -> str | None:
        """The key of the open gather question."""
        question = self._now.place.question
        return question["key"] if question else None

    @property
    def tools(self) -> list[str]:
        """The agent's tools that are on offer."""
        return [] if self.ended else self._now.place.tools

    @property
    def built_ins(self) -> list[str]:
        """The platform's own. `answer` stands for `gather_submit`."""
        return [GATHER_SUBMIT] * bool(self.question) + [HANGUP] * self._unknowns.offers_hangup

    @property
    def temperature(self) -> float:
        return float(self._ai.get("prompt", {}).get("temperature", 1))

    @property
    def waits(self) -> bool:
        """Whether the model gets no turn until the caller speaks."""
        return self._now.waits and self._unknowns.waits_when_told and bool(self._now.log.turns)

    @property
    def base_prompt(self) -> str:
        """All the instructions that come before the task."""
        place = self._now.place
        prompt, context = self._ai.get("prompt", {}), place.contexts.get(place.context, {})
        parts = [
            prompt.get("text"),
            _outline(prompt.get("pom", [])),
            context.get("prompt"),
            _outline(context.get("pom", [])),
            *place.kept,
            place.gather.get("prompt") if place.question else None,
        ]
        return self._expanded("\n\n".join(filter(None, parts)))

    @property
    def hidings(self) -> int:
        """How many times a step has hidden the earlier dialogue from the model."""
        return self._now.place.hidings

    def describe(self, tool: str) -> Json:
        """A tool's name, description and JSON schema, as the model sees them."""
        declared = self._now.place.built_in(tool) or self._declared(tool)
        return {
            "name": tool,
            "description": declared.get("description", ""),
            "parameters": declared.get("parameters", {"type": "object", "properties": {}}),
        }

    # What has happened so far.

    @property
    def heard(self) -> list[str]:
        """All that the platform itself has spoken."""
        return [line for effects in self._now.effects for line in effects.spoken]

    @property
    def events(self) -> list[Json]:
        return [event for effects in self._now.effects for event in effects.events]

    @property
    def transfers(self) -> list[str]:
        """The numbers dialled, whether or not anyone answered."""
        return [number for effects in self._now.effects for number in effects.transfers]

    @property
    def texts(self) -> list[Json]:
        """The settings of each `send_sms` verb that ran."""
        return [text for effects in self._now.effects for text in effects.texts]

    @property
    def pause(self) -> int:
        """How many milliseconds of silence now end the caller's turn."""
        pauses = [effects.pause for effects in self._now.effects if effects.pause]
        return int([self._params.get("end_of_speech_timeout", USUAL_PAUSE), *pauses][-1])

    # What the model and the caller can do.

    def hear(self, words: str, *, interrupting: bool = False) -> str:
        """The caller speaks, perhaps halfway through the platform's last line.

        Gives their words as the model reads them.
        """
        if interrupting:
            self._interrupt()
        rewrites = self._params.get("enable_text_normalization", "both") in ("both", "heard", True)
        if rewrites or self._unknowns.rewrites_anyway:
            words = rewritten(words)
        self._log(self._now.log.caller(words, "Detected Speech"), waits=False)
        return words

    def press(self, keys: str) -> None:
        self._log(self._now.log.caller(keys, "DTMF"), waits=False)

    def speak(self, words: str) -> None:
        """The model says something of its own."""
        self._check_turn("speak")
        self._log(self._now.log.add("assistant", words))

    def use(self, tool: str, /, **arguments: Any) -> Reply:
        """Call a tool as the model could: only while the step offers it."""
        self.finish_talking()
        self._check_turn(f"use {tool}")
        if tool == HANGUP and tool in self.built_ins:
            self._end("", "assistant")
            return NO_REPLY
        if tool not in self.tools:
            offered = ", ".join(self.tools) or "no tools"
            raise NotOffered(f"{tool} is not offered in {self.step}, which has {offered}.")
        if tool in self._now.place.ways_out:
            return self._take_way_out(tool, arguments)
        return self.force(tool, **arguments)

    def force(self, tool: str, /, **arguments: Any) -> Reply:
        """Call any tool at any time, as no model could.

        The reply to a tool that was not on offer may name a step of any context, and the call
        follows it there. Once the call has ended, a reply changes nothing on it.
        """
        self.finish_talking()
        called = self._now.log.add(
            "system-log", f"Calling function: {tool}", action="function_call"
        )
        self._log(called.add("assistant", ""))
        self._last = self._tool_request(tool, arguments), tool not in self.tools
        self._before_last = self._now
        self._requests.append(self._last[0])
        return self._send(*self._last, obey=not self.ended)

    def resend(self) -> Reply:
        """Send the last request again. Its first reply counts as lost, and this one is obeyed."""
        if self._last is None:
            raise PlatformError("No tool has been called yet, so there is nothing to resend.")
        if self.ended or self._before_last is None:
            return self._send(*self._last, obey=False)
        self._now, self._held_back = self._before_last, None
        return self._send(*self._last, obey=True)

    def answer(self, value: Any) -> None:
        """Answer the open gather question. The agent is sent nothing."""
        self.finish_talking()
        if self.ended or self.question is None:
            raise NotOffered("No question is open.")
        if self._gathered_in_turn == self._now.log.turns > 0:
            raise NotOffered("The caller has not spoken since the last answer. Ask the question.")
        self._gathered_in_turn = self._now.log.turns
        place, answers = self._now.place, {self.question: value}
        if key := place.gather.get("output_key"):
            answers = {key: (self.global_data.get(key) or {}) | answers}
        data = self.global_data | answers
        self._now = replace(self._now, place=place.after_answer(), global_data=data)
        self._before_last = None

    @contextmanager
    def one_turn(self) -> Iterator[None]:
        """Tools that the model calls together are all sent `global_data` as it stood before."""
        self._snapshot = self.global_data
        try:
            yield
        finally:
            self._snapshot = None

    def finish_talking(self) -> None:
        """The model has had its say, so the actions that `post_process` held back now run."""
        if held_back := self._held_back:
            self._held_back = None
            self._obey(*held_back)

    def run_out_of_time(self) -> None:
        """Reach `hard_stop_time`: the AI stops, and the verbs after it run."""
        if not self.ended:
            closing = Effects(self.global_data, self._picks_up)
            closing.run(self._after_ai)
            closing.ends = True
            self._obey(closing)

    def hang_up(self, summary: str = "") -> None:
        """The caller puts the phone down."""
        self._end(summary, "user")

    def fail(self) -> None:
        """The model fails for good. Only SWML in the hook's reply can keep the caller."""
        self._end("", "system", fatal_error=True, error_reason="The model did not answer.")

    def _check_turn(self, doing: str) -> None:
        if self.ended:
            raise NotOffered(f"The call has ended, so the model cannot {doing}.")
        if self.waits and self._snapshot is None:
            raise NotOffered(f"The model cannot {doing} until the caller has spoken.")

    def _log(self, log: CallLog, **more: Any) -> None:
        self._now, self._before_last = replace(self._now, log=log, **more), None

    def _interrupt(self) -> None:
        *earlier, last = self._now.effects
        if not last.spoken or (not earlier and self._params.get("static_greeting_no_barge")):
            return
        half = last.spoken[-1][: len(last.spoken[-1]) // 2]
        log = self._now.log if self._unknowns.logs_whole_lines else self._now.log.cut_short(half)
        self._log(log, effects=(*earlier, replace(last, spoken=[*last.spoken[:-1], half])))

    def _expanded(self, text: str) -> str:
        return str(expand(text, self.global_data | {"global_data": self.global_data}))

    def _declared(self, tool: str) -> Json:
        if tool not in self._functions:
            raise PlatformError(f"The SWML declares no tool called {tool!r}.")
        return dict(self._functions[tool])

    def _take_way_out(self, tool: str, arguments: Json) -> Reply:
        place = self._now.place
        argument, targets = place.ways_out[tool]
        target = arguments.get(argument, "")
        if target not in targets:
            raise NotOffered(f"{tool} can go only to {', '.join(targets)}.")
        if tool == "change_context":
            place = place.change_context(target)
        else:
            place = place.next_step() if target == "next" else place.change_step(target)
        self._now, self._before_last = replace(self._now, place=place), None
        return NO_REPLY

    def _session(self) -> Json:
        return {"call_id": self.id, "ai_session_id": f"ai-{self.id}", "app_name": "ai", **PROJECT}

    def _tool_request(self, tool: str, arguments: Json) -> Json:
        declared = self._declared(tool)
        caller = {"caller_id_num": self.caller, "caller_id_name": self.caller}
        logged = self._params.get("swaig_post_conversation") and self._now.log.turns
        lagging = self._unknowns.transcript_lags and tool != HOOK
        return {
            "function": tool,
            "argument": {"parsed": [arguments], "raw": json.dumps(arguments)},
            "argument_desc": declared.get("parameters", {}),
            "description": declared.get("description", ""),
            **self._session(),
            **(caller if self.caller else {}),
            "global_data": self.global_data if self._snapshot is None else self._snapshot,
            "meta_data": declared.get("meta_data", {}),
            "channel_active": not self.ended,
            "channel_offhook": True,
            "channel_ready": not self.ended,
            "content_type": "text/swaig",
            "content_disposition": "SWAIG Function",
            "conversation_type": "voice",
            "version": "2.0",
            **(self._now.log.fields(lagging=lagging) if logged else {}),
        }

    def _post_tool(self, request: Json) -> Json:
        settings = self._swaig.get("defaults", {}) | self._declared(request["function"])
        if "web_hook_url" not in settings:
            raise PlatformError(f"The tool {request['function']} has no web_hook_url.")
        return self._wire.post(settings["web_hook_url"], request, signed=self._unknowns.signs_tools)

    def _send(self, request: Json, forced: bool, *, obey: bool) -> Reply:
        body = self._post_tool(request)
        actions = body.get("action", [])
        actions = [actions] if isinstance(actions, dict) else actions
        effects = Effects(self.global_data, self._picks_up)
        effects.act(actions)
        response = body.get("response", "")
        parts = response if isinstance(response, dict) else {"tool_result": response}
        prompts = [parts.get("tool_prompt"), effects.variables.get("ai_response")]
        result, prompt = parts.get("tool_result", ""), " ".join(filter(None, prompts))
        if obey:
            log = self._now.log.add("tool", result, function_name=request["function"])
            self._now, self._held_back = replace(self._now, log=log), (effects, forced)
            if not body.get("post_process"):
                self.finish_talking()
        return Reply(result, prompt, actions, effects.events, effects.spoken, body)

    def _obey(self, effects: Effects, forced: bool = False) -> None:
        place = self._now.place
        match effects.move:
            case ("change_context", context):
                place = place.change_context(context)
            case ("change_step", step):
                reachable = [place.context, *(place.contexts if forced else [])]
                homes = (name for name in reachable if step in place.steps_of(name))
                place = place.enter(next(homes, place.context), step)
        log = self._now.log
        for line in effects.spoken:
            log = log.add("assistant-manual", line)
        if (place.context, place.step) != (self.context, self.step):
            log = log.add("system", place.task)
            self._gathered_in_turn = log.turns
        waits = self._now.waits or effects.waits
        self._now = _Progress(place, effects.global_data, (*self._now.effects, effects), log, waits)
        if effects.ends:
            self._end("", "assistant")

    def _end(self, summary: str, ended_by: str, **failure: Any) -> None:
        if self.ended:
            return
        self.ended, self._held_back, self._snapshot = True, None, None
        if HOOK in self._functions:
            actions = self._post_tool(self._tool_request(HOOK, {}) | failure).get("action", [])
            rescue = Effects(self.global_data, self._picks_up)
            rescue.act([action for action in actions if failure and action.get("transfer")])
            self._obey(rescue)
        if url := self._ai.get("post_prompt_url"):
            report = {
                "action": "post_conversation",
                **self._session(),
                **({"caller_id_number": self.caller} if self.caller else {}),
                "call_ended_by": ended_by,
                "post_prompt_data": {"raw": summary, "parsed": []},
                **self._now.log.fields(),
                "swaig_log": [{"post_data": request} for request in self._requests],
                "global_data": self.global_data,
            }
            self._wire.post(url, report, signed=self._unknowns.signs_tools)


def _outline(sections: list[Json], depth: int = 2) -> str:
    """A prompt's sections as Markdown."""
    blocks = []
    for section in sections:
        lines = [
            section.get("title") and f"{'#' * depth} {section['title']}",
            section.get("body"),
            *(f"- {bullet}" for bullet in section.get("bullets", [])),
            _outline(section.get("subsections", []), depth + 1),
        ]
        blocks.append("\n".join(filter(None, lines)))
    return "\n\n".join(blocks)
