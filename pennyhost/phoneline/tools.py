"""Declares a tool once: its signature is its schema, and its docstring its description."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Concatenate

from pydantic import BaseModel, create_model
from signalwire import FunctionResult

from pennyhost.book.call.state import Call
from pennyhost.house.rules import House
from pennyhost.phoneline.replies import plain

Handler = Callable[Concatenate[Call, ...], FunctionResult]
Offline = Callable[..., FunctionResult]  # takes the book, then `language` and the arguments
Choices = Callable[[House], Mapping[str, list[str]]]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]
    handler: Handler
    routes: bool
    offline: Offline | None
    choices: Choices | None
    rescue: Offline | None

    @cached_property
    def required(self) -> list[str]:
        return [name for name, field in self.arguments.model_fields.items() if field.is_required()]

    @property
    def takes_details(self) -> bool:
        return "party_size" in self.arguments.model_fields

    @cached_property
    def _declared(self) -> dict[str, Any]:
        return dict(self.arguments.model_json_schema()["properties"])

    def schema(self, house: House) -> dict[str, Any]:
        spoken = list(house.languages) if len(house.languages) > 1 else []
        choices = {"language": spoken, **(self.choices(house) if self.choices else {})}
        properties = {}
        for name, declared in self._declared.items():
            if choices.get(name) == [] or (name == "area" and not house.areas):
                continue
            # To a model, an optional argument is one that it leaves out, not one that is null.
            kind = declared.get("anyOf", [declared])[0]
            properties[name] = {"type": kind["type"]}
            if "description" in declared:
                properties[name]["description"] = declared["description"]
            if name in choices:
                properties[name]["enum"] = [plain(choice) for choice in choices[name]]
        required = {"required": self.required} if self.required else {}
        return {"type": "object", "properties": properties, **required}


class Toolbox(dict[str, Tool]):
    def tool(
        self,
        *,
        routes: bool = False,
        offline: Offline | None = None,
        choices: Choices | None = None,
        rescue: Offline | None = None,
    ) -> Callable[[Handler], Handler]:
        """Add a handler as a tool.

        routes:   the tool starts a new task, so what the last one left in `global_data` is cleared.
        offline:  answers in the handler's place when the book can't be written.
        choices:  the values that an argument may take in this house. With none, it is left out.
        rescue:   answers in the handler's place when the platform says that the model has failed.
        """

        def declare(handler: Handler) -> Handler:
            _call, *parameters = inspect.signature(handler).parameters.values()
            fields: dict[str, Any] = {
                p.name: (p.annotation, ... if p.default is p.empty else p.default)
                for p in parameters
            }
            name, description = handler.__name__, " ".join((handler.__doc__ or "").split())
            arguments = create_model(name, **fields)
            self[name] = Tool(
                name, description, arguments, handler, routes, offline, choices, rescue
            )
            return handler

        return declare
