"""One way to answer a tool call, which keeps facts, instructions and actions apart."""

from typing import Any

from signalwire import FunctionResult

from pennyhost.phoneline.steps import Step

# Milliseconds of silence that end a caller's turn. People pause as they read out a code or number.
USUAL_PAUSE, LONG_PAUSE = 700, 1800
READING_OUT = (Step.MANAGING, Step.CONTACT, Step.MESSAGE)
SPOKEN = "The caller has just heard this from the platform, so do not repeat it."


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
    then: Step | None = None,
    wait: bool = True,
    digits: bool = False,
) -> FunctionResult:
    """`fact` and `ask` are for the model, `show` for the next step's text, `say` for the caller.

    After `say` the model gets no turn until the caller has spoken, so end it with a question, or
    else turn `wait` off. `digits` means that the caller is about to read out a number.
    """
    result = FunctionResult(tool_result=plain(fact), tool_prompt=plain(ask))
    if show:
        result.update_global_data({key: plain(text) for key, text in show.items()})
    if event:
        result.swml_user_event(event)
    if then or digits:
        long = digits or then in READING_OUT
        result.set_end_of_speech_timeout(LONG_PAUSE if long else USUAL_PAUSE)
    if say:
        result.say(plain(say))
    if then:
        result.swml_change_context(then.value)
    if say and wait:
        result.wait_for_user(True)
    return result
