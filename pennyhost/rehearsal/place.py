"""Where a call stands among its contexts and steps, and what the model is given there."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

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
    hidings: int = 0  # how many times a step has hidden the earlier dialogue from the model

    def start(self) -> Self:
        first = "default" if "default" in self.contexts else next(iter(self.contexts), None)
        return self.change_context(first) if first else self

    def steps_of(self, context: str) -> dict[str, Json]:
        return {step["name"]: step for step in self.contexts.get(context, {}).get("steps", [])}

    @property
    def settings(self) -> Json:
        """The step's, on top of its context's."""
        own = self.steps_of(self.context).get(self.step, {})
        return {**self.contexts.get(self.context, {}), **own}

    @property
    def gather(self) -> Json:
        return dict(self.settings.get("gather_info", {}))

    @property
    def question(self) -> Json:
        """The open gather question, or nothing."""
        return next(iter(self.gather.get("questions", [])[self.answered :]), {})

    @property
    def task(self) -> str:
        if question := self.question:
            return "\n".join(filter(None, [question["question"], question.get("prompt")]))
        return str(self.settings.get("text", ""))

    @property
    def tools(self) -> list[str]:
        if self.settings.get("valid_steps") or self.settings.get("valid_contexts"):
            raise PlatformError(f"A rehearsal cannot let the model leave {self.step} by itself.")
        names = self.question.get("functions", []) if self.question else self.functions
        return [name for name in names if name not in HOOKS]

    def built_in(self, tool: str) -> Json | None:
        """The declaration of a tool that the platform itself offers here."""
        if tool == GATHER_SUBMIT and self.question:
            properties = {"answer": {"type": self.question.get("type", "string")}}
            if self.question.get("confirm"):
                properties["confirmed_by_user"] = {"type": "boolean"}
            return {
                # SignalWire does not publish this tool's wording, so these words are our own.
                "description": "Submit the caller's answer to the current question.",
                "parameters": {"properties": properties, "required": list(properties)},
            }
        return {"description": "Hang up the call."} if tool == HANGUP else None

    def change_context(self, context: str) -> Self:
        if not (steps := self.steps_of(context)):
            raise PlatformError(f"There is no context called {context!r}.")
        first = self.contexts[context].get("initial_step", next(iter(steps)))
        return replace(self, context=context).change_step(first)

    def change_step(self, step: str, *, anywhere: bool = False) -> Self:
        reachable = [self.context, *(self.contexts if anywhere else ())]
        if not (homes := [context for context in reachable if step in self.steps_of(context)]):
            raise PlatformError(f"The context {self.context!r} has no step called {step!r}.")
        place = replace(self, context=homes[0], step=step, answered=0)
        functions = place.settings.get("functions", self.functions)
        return replace(
            place,
            functions=() if functions == "none" else tuple(functions),
            hidings=self.hidings + (place.settings.get("history") == "hide"),
        )

    def after_answer(self) -> Self:
        place = replace(self, answered=self.answered + 1)
        target = self.gather.get("completion_action")
        if target == "next_step":
            names = list(self.steps_of(self.context))
            target = dict(pairwise(names)).get(self.step, target)
        return place.change_step(target) if target and not place.question else place
