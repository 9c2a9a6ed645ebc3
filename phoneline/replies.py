"""One way to answer a tool call, which keeps facts, instructions and actions apart."""

from typing import Any

from signalwire import FunctionResult

from book.refusals import Stage

RING_SECONDS = 25


def plain(text: str) -> str:
    """SWML runs whatever stands in ${...} or %{...}, and has no escape, so no brace gets out."""
    return text.replace("{", "").replace("}", "")


def reply(
    fact: str,
    ask: str,
    *,
    show: dict[str, str] | None = None,
    event: dict[str, Any] | None = None,
    say: str | None = None,
    then: Stage | None = None,
) -> FunctionResult:
    """`fact` and `ask` are for the model, `show` for the next step's text, `say` for the caller."""
    result = FunctionResult(tool_result=plain(fact), tool_prompt=plain(ask))
    if show:
        result.update_global_data({key: plain(text) for key, text in show.items()})
    if event:
        result.swml_user_event(event)
    if say:
        result.say(plain(say))
    if then:
        result.swml_change_context(then.value)
    return result


def ring(number: str, if_unanswered: str) -> dict[str, Any]:
    """SWML that rings a number and, unlike the SDK's `connect`, comes back if nobody picks up."""
    outcome = {
        "variable": "connect_result",
        "case": {"connected": [{"hangup": {}}]},
        "default": [{"set": {"ai_response": if_unanswered}}],
    }
    main = [{"connect": {"to": number, "timeout": RING_SECONDS}}, {"switch": outcome}]
    return {"version": "1.0.0", "sections": {"main": main}}
