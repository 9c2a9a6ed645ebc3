"""Works out what SWML verbs and tool actions would do on a call."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from pennyhost.rehearsal.wire import Json, PlatformError

PicksUp = Literal["person", "voicemail", "nobody"]
PLAIN_PATH = re.compile(r"\w+(\.\w+|\[\d+\])*")
KEY_TEST = re.compile(r"vars\.(\w+) ([!=])= '(\w*)'")
UNHEARD_VERBS = {"answer", "record_call", "sleep"}


def expand(value: Any, variables: Json, signs: str = "$%") -> Any:
    """Fill in each `${path}` in every string. A path that leads nowhere gives nothing."""
    if isinstance(value, str):
        variable = rf"[{signs}]\{{([^}}]*)\}}"
        return re.sub(variable, lambda found: _look_up(found[1].strip(), variables), value)
    if isinstance(value, list):
        return [expand(item, variables, signs) for item in value]
    if isinstance(value, dict):
        return {key: expand(item, variables, signs) for key, item in value.items()}
    return value


def _look_up(path: str, variables: Json) -> str:
    if not PLAIN_PATH.fullmatch(path):
        raise PlatformError(f"SignalWire would run {path!r} as JavaScript.")
    value: Any = variables
    for part in re.findall(r"\w+", path):
        try:
            value = value[int(part) if isinstance(value, list) else part]
        except (LookupError, TypeError, ValueError):
            return ""
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def main_verbs(document: Json) -> list[tuple[str, Any]]:
    """The name and settings of each verb in a document's main section."""
    try:
        return _named(document["sections"]["main"])
    except (KeyError, TypeError):
        raise PlatformError("The SWML has no sections.main.") from None


def _named(verbs: list[Any]) -> list[tuple[str, Any]]:
    return [(verb, {}) if isinstance(verb, str) else next(iter(verb.items())) for verb in verbs]


@dataclass
class Effects:
    """What a run of verbs or actions comes to. Whatever follows a hang-up never happens."""

    global_data: Json
    picks_up: PicksUp  # when the agent rings someone
    spoken: list[str] = field(default_factory=list)
    events: list[Json] = field(default_factory=list)
    transfers: list[str] = field(default_factory=list)
    texts: list[Json] = field(default_factory=list)
    variables: Json = field(default_factory=dict)
    move: tuple[str, str] | None = None
    waits: bool = False
    pause: int | None = None
    ends: bool = False

    def act(self, actions: list[Json]) -> None:
        moves = [name for action in actions for name in action if name.startswith("change_")]
        if len(moves) > 1:
            raise PlatformError(f"One reply made {len(moves)} moves: {', '.join(moves)}.")
        for action in actions:
            if self.ends:
                return
            for name, value in action.items():
                self._act(name, value)
            self.ends |= action.get("transfer") in ("true", True)

    def _act(self, name: str, value: Any) -> None:
        match name:
            case "say":
                self.spoken.append(value)
            case "hangup":
                self.ends |= bool(value)
            case "wait_for_user":
                self.waits = bool(value)
            case "end_of_speech_timeout":
                self.pause = value
            case "change_step" | "change_context":
                self.move = name, value
            case "set_global_data":
                self.global_data = self.global_data | value
            case "unset_global_data":
                gone = [value] if isinstance(value, str) else value
                self.global_data = {k: v for k, v in self.global_data.items() if k not in gone}
            case "SWML":
                self.run(main_verbs(json.loads(value) if isinstance(value, str) else value))
            case "transfer":
                pass  # It qualifies the SWML beside it.
            case _:
                raise PlatformError(f"A rehearsal cannot play the action {name!r}.")

    def run(self, verbs: list[tuple[str, Any]]) -> None:
        for name, settings in verbs:
            if self.ends:
                return
            if name == "switch":
                chosen = self.variables.get(settings["variable"])
                self.run(_named(settings["case"].get(chosen, settings.get("default", []))))
            elif name == "cond":
                self.run(_named(next((c["then"] for c in settings if self._holds(c["when"])), [])))
            else:
                self._run(name, expand(settings, self.variables | {"vars": self.variables}))

    def _holds(self, condition: str) -> bool:
        if not (test := KEY_TEST.fullmatch(condition)):
            raise PlatformError(f"A rehearsal cannot work out {condition!r}.")
        return (self.variables.get(test[1]) == test[3]) == (test[2] == "=")

    def _connects(self, confirm: list[Any]) -> bool:
        """`confirm` plays to whoever picks up. A person presses 1 when asked; voicemail can't."""
        other_end = Effects({}, self.picks_up)
        other_end.run(_named(confirm))
        return self.picks_up != "nobody" and not other_end.ends

    def _run(self, name: str, settings: Json) -> None:
        match name:
            case "play":
                sounds = settings.get("urls") or [settings["url"]]
                self.spoken += [s.removeprefix("say:") for s in sounds if s.startswith("say:")]
            case "hangup":
                self.ends = True
            case "user_event":
                self.events.append(settings["event"])
            case "send_sms":
                self.texts.append(settings)
            case "connect":
                self.transfers.append(settings["to"])
                connects = self._connects(settings.get("confirm", []))
                self.variables["connect_result"] = "connected" if connects else "failed"
            case "prompt":
                self.variables["prompt_value"] = "1" if self.picks_up == "person" else ""
            case "set":
                self.variables |= settings
            case _ if name not in UNHEARD_VERBS:
                raise PlatformError(f"A rehearsal cannot play the verb {name!r}.")
