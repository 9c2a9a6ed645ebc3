"""Where a call stands among its contexts and steps, and what the model is given there."""

from dataclasses import dataclass, replace
from typing import Any, Self

from pennyhost.rehearsal.wire import Json, PlatformError

GATHER_SUBMIT = "gather_submit"
HANGUP = "hangup"
HOOKS = {"startup_hook", "hangup_hook"}


@dataclass(frozen=True)
class Place:
    """One moment of a call. A move gives a new place."""

    contexts: Json
    functions: tuple[str, ...]
    context: str = ""
    step: str = ""
    answered: int = 0
    hidings: int = 0
    kept: tuple[str, ...] = ()

    def start(self) -> Self:
        if not self.contexts:
            return self
        first = "default" if "default" in self.contexts else next(iter(self.contexts))
        return self.change_context(first)

    def steps_of(self, context: str) -> dict[str, Json]:
        return {step["name"]: step for step in self.contexts.get(context, {}).get("steps", [])}

    @property
    def script(self) -> Json:
        """The step's settings, on top of the defaults that its context gives."""
        context = self.contexts.get(self.context, {})
        shared = ("history", "valid_steps", "valid_contexts")
        defaults = {key: context[key] for key in shared if key in context}
        return defaults | self.steps_of(self.context).get(self.step, {})

    @property
    def gather(self) -> Json:
        gather: Json = self.script.get("gather_info", {})
        return gather

    @property
    def question(self) -> Json | None:
        waiting: list[Json] = self.gather.get("questions", [])[self.answered :]
        return waiting[0] if waiting else None

    @property
    def task(self) -> str:
        if question := self.question:
            return "\n".join(filter(None, [question["question"], question.get("prompt")]))
        return str(self.script.get("text", ""))

    @property
    def ways_out(self) -> dict[str, tuple[str, list[str]]]:
        """The platform's own tools for moving, each with its argument and the allowed targets."""
        ways = {
            "next_step": ("step", self.script.get("valid_steps", [])),
            "change_context": ("context", self.script.get("valid_contexts", [])),
        }
        return {tool: way for tool, way in ways.items() if way[1] and not self.question}

    @property
    def tools(self) -> list[str]:
        names = self.question.get("functions", []) if self.question else self.functions
        return [name for name in (*names, *self.ways_out) if name not in HOOKS]

    def built_in(self, tool: str) -> Json | None:
        """The declaration of a tool that the platform itself offers here."""
        properties: Json
        if tool in self.ways_out:
            argument, targets = self.ways_out[tool]
            description = f"Move to another {argument}."
            properties = {argument: {"type": "string", "enum": targets}}
        elif tool == HANGUP:
            description, properties = "Hang up the call.", {}
        elif tool == GATHER_SUBMIT and self.question:
            # SignalWire does not publish this tool's wording, so these words are our own.
            description = "Submit the caller's answer to the current question."
            properties = {"answer": {"type": self.question.get("type", "string")}}
            if self.question.get("confirm"):
                properties["confirmed_by_user"] = {"type": "boolean"}
        else:
            return None
        parameters = {"type": "object", "properties": properties, "required": list(properties)}
        return {"description": description, "parameters": parameters}

    def change_context(self, context: str) -> Self:
        steps = self.steps_of(context)
        if not steps:
            raise PlatformError(f"There is no context called {context!r}.")
        return self.enter(context, self.contexts[context].get("initial_step", next(iter(steps))))

    def change_step(self, step: str) -> Self:
        return self.enter(self.context, step)

    def next_step(self) -> Self:
        names = list(self.steps_of(self.context))
        if self.step == names[-1]:
            raise PlatformError(f"No step follows {self.step!r}.")
        return self.change_step(names[names.index(self.step) + 1])

    def enter(self, context: str, step: str) -> Self:
        if step not in self.steps_of(context):
            raise PlatformError(f"The context {context!r} has no step called {step!r}.")
        place = replace(self, context=context, step=step, answered=0)
        functions: Any = place.script.get("functions", self.functions)
        history = place.script.get("history")
        return replace(
            place,
            functions=() if functions == "none" else tuple(functions),
            hidings=self.hidings + (history == "hide"),
            kept=(*self.kept, self.task) if history == "keep" else (),
        )

    def after_answer(self) -> Self:
        place = replace(self, answered=self.answered + 1)
        target = self.gather.get("completion_action")
        if place.question or not target:
            return place
        return place.next_step() if target == "next_step" else place.change_step(target)
