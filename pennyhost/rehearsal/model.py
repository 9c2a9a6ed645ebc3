"""A real language model takes the call, through any OpenAI-compatible chat endpoint."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import httpx
from pydantic import AliasPath, BaseModel, Field, ValidationError

from pennyhost.rehearsal.call import NO_REPLY, Call, NotOffered, Reply
from pennyhost.rehearsal.place import GATHER_SUBMIT
from pennyhost.rehearsal.wire import Json

TOOL_CALLS_PER_TURN = 8
LONGEST_WAIT = 600
NEVER = float("inf")


class ModelError(Exception):
    """The endpoint gave no chat completion."""


class Message(BaseModel):
    content: str | None = None
    # Left loose: a garbled tool call is the model's mistake, not the endpoint's.
    tool_calls: list[Any] | None = None


class _Completion(BaseModel):
    message: Message = Field(validation_alias=AliasPath("choices", 0, "message"))


@dataclass(frozen=True)
class Model:
    name: str
    base_url: str  # such as http://127.0.0.1:8080/v1
    api_key: str = field(default="", repr=False)
    options: Json = field(default_factory=dict)  # such as {"temperature": 0}

    def complete(
        self, messages: list[Json], tools: list[Json], deadline: float, temperature: float
    ) -> Message:
        """`deadline` is on the monotonic clock. The model's own options beat `temperature`."""
        if (wait := min(LONGEST_WAIT, deadline - time.monotonic())) <= 0:
            raise ModelError("No time is left to ask the model.")
        request: Json = {"model": self.name, "temperature": temperature, **self.options}
        request["messages"] = messages
        if tools:
            request["tools"] = [{"type": "function", "function": tool} for tool in tools]
        # A hosted model may be behind the user's proxy; one on plain HTTP is local, and needs no
        # certificates loaded.
        hosted = httpx.URL(self.base_url).scheme != "http"
        key = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        try:
            with httpx.Client(base_url=self.base_url, trust_env=hosted, verify=hosted) as http:
                response = http.post("chat/completions", json=request, headers=key, timeout=wait)
        except httpx.HTTPError as error:
            raise ModelError(f"No answer from the model's endpoint: {error}") from error
        if not response.is_success:
            status = f"{response.status_code} {response.reason_phrase}"
            raise ModelError(f"The model's endpoint answered {status}: {response.text[:300]}")
        try:
            return _Completion.model_validate_json(response.content).message
        except ValidationError as error:
            raise ModelError("The model's endpoint did not send a chat completion.") from error


@dataclass(frozen=True)
class ToolCall:
    """One attempt by the model. With an `error`, it never reached the agent."""

    tool: str
    arguments: Json
    reply: Reply = NO_REPLY
    error: str = ""


def instructions(call: Call) -> str:
    """The system prompt, where the call stands."""
    task = call.task
    if call.question:
        task = f"Ask the caller this, then pass their answer to {GATHER_SUBMIT}:\n{task}"
    return "\n\n".join(filter(None, [call.base_prompt, task]))


def offered(call: Call) -> list[Json]:
    return [call.describe(tool) for tool in (*call.tools, *call.built_ins)]


class Conversation:
    """Gives the model what each step would give it, and carries out its tool calls."""

    def __init__(
        self,
        call: Call,
        model: Model,
        *,
        tool_calls_per_turn: int = TOOL_CALLS_PER_TURN,
        on_tool_call: Callable[[ToolCall], None] = lambda made: None,
        on_words: Callable[[str], None] = lambda words: None,
        deadline: float = NEVER,
    ) -> None:
        self.call = call
        self.tool_calls: list[ToolCall] = []
        self._model, self._limit, self._deadline = model, tool_calls_per_turn, deadline
        self._on_tool_call, self._on_words = on_tool_call, on_words
        self._dialogue: defaultdict[int, list[Json]] = defaultdict(list)  # afresh for each hiding
        self._remember("assistant", *call.heard)
        self._ids = count(1)

    def say(self, caller_text: str, language: str = "", *, interrupting: bool = False) -> list[str]:
        """The caller speaks. Gives what they hear back, from the model and the platform."""
        if self.call.ended:
            raise NotOffered("The call has ended.")
        self._remember("user", self.call.hear(caller_text, language, interrupting=interrupting))
        heard: list[str] = []
        left, temperature = self._limit, self.call.script.prompt.get("temperature", 1)
        while not (self.call.ended or self.call.waits):
            # Once its tool calls are spent, the model is offered none, and can only speak.
            tools = offered(self.call) if left else []
            messages = [{"role": "system", "content": instructions(self.call)}, *self._in_view]
            message = self._model.complete(messages, tools, self._deadline, temperature)
            attempts = (message.tool_calls or [])[:left]
            left -= len(attempts)
            if words := (message.content or "").strip():
                heard.append(words)
                self.call.speak(words)
                self._on_words(words)
                self._remember("assistant", words)
            before = len(self.call.heard)
            with self.call.one_turn():
                for attempt in attempts:
                    self._carry_out(attempt)
            # The model takes what the platform spoke for its own words.
            self._remember("assistant", *self.call.heard[before:])
            heard += self.call.heard[before:]
            if not attempts:
                break
        return heard

    @property
    def _in_view(self) -> list[Json]:
        return self._dialogue[self.call.place.hidings]

    def _remember(self, role: str, *lines: str) -> None:
        self._in_view.extend({"role": role, "content": line} for line in lines)

    def _carry_out(self, attempt: Any) -> None:
        dialogue = self._in_view  # a step that hides history hides the turn that led to it too
        made = self._attempt(*_read_attempt(attempt))
        self.tool_calls.append(made)
        self._on_tool_call(made)
        if made.tool == GATHER_SUBMIT and not made.error:
            return  # A gathered answer leaves no trace in the model's history.
        outcome, prompt = made.error or made.reply.result, made.reply.prompt
        # Rewritten with our own id and valid JSON, or the endpoint would refuse the next request.
        call_id = f"call{next(self._ids):05}"
        function = {"name": made.tool, "arguments": json.dumps(made.arguments)}
        asked = {"id": call_id, "type": "function", "function": function}
        dialogue.append({"role": "assistant", "content": "", "tool_calls": [asked]})
        dialogue.append({"role": "tool", "tool_call_id": call_id, "content": outcome})
        dialogue += [{"role": "system", "content": prompt}] * bool(prompt)

    def _attempt(self, tool: str, arguments: Json | None) -> ToolCall:
        if arguments is None:
            return ToolCall(tool, {}, error="The arguments must be one JSON object.")
        try:
            if tool != GATHER_SUBMIT:
                return ToolCall(tool, arguments, self.call.use(tool, **arguments))
            if arguments.get("answer") is None or arguments.get("confirmed_by_user") is False:
                return ToolCall(tool, arguments, error="Get the caller's answer first.")
            self.call.answer(arguments["answer"])
        except NotOffered as refusal:
            return ToolCall(tool, arguments, error=str(refusal))
        return ToolCall(tool, arguments)


def _read_attempt(attempt: Any) -> tuple[str, Json | None]:
    """A tool call's name, and its arguments unless they are garbled."""
    match attempt:
        case {"function": {"name": str(tool)} as function} if re.fullmatch(
            r"[\w-]{1,64}", tool, re.A
        ):
            arguments = function.get("arguments") or {}
        case _:
            return "unnamed_tool", {}
    try:
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return tool, None
    return tool, arguments if isinstance(arguments, dict) else None
