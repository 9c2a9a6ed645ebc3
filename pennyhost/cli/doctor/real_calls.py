"""What real calls have shown of how SignalWire behaves, and what to change because of it."""

from collections.abc import Iterator

from pennyhost.book.call.observations import Seen
from pennyhost.cli.doctor.results import Finding, fault, note, ok
from pennyhost.house.spellings import counted
from pennyhost.settings.model import Settings

SETTING = "PENNY_ALLOW_UNSIGNED_TOOLS"


def real_calls(settings: Settings, calls: list[Seen]) -> Iterator[Finding]:
    """`calls` has the latest first. Where calls differ, the latest that shows a thing decides."""

    def latest(among: Seen) -> Seen:
        return next((seen & among for seen in calls if seen & among), Seen(0))

    signing = latest(Seen.SIGNED | Seen.UNSIGNED)
    if signing != Seen.SIGNED and not settings.allow_unsigned_tools:
        yield note(f"{SETTING} is 0, and no call has shown that SignalWire signs tools. Clear it.")
    if not calls:
        yield note(
            "No real call has ended yet. Ring Penny and book a table. Then ask for a person, "
            "let the stand ring out, leave a message, and run this again."
        )
        return
    yield ok(f"Going by the last {counted(len(calls), 'real call')}:")
    if signing == Seen.SIGNED:
        tighten = f" You can set {SETTING}=0." if settings.allow_unsigned_tools else ""
        yield ok(f"SignalWire signs tool calls and reports.{tighten}")
    else:
        yield ok("Not all tool calls and reports are signed. The password and token guard them.")
    yield _transcript(
        latest(Seen.TRANSCRIPT | Seen.NO_TRANSCRIPT), latest(Seen.LAGGING | Seen.UP_TO_DATE)
    )
    if latest(Seen.KEYPAD):
        yield ok("Keys that a caller presses reach Penny.")
    yield from _endings(calls)
    if latest(Seen.CAME_BACK):
        yield ok("A transfer that nobody took came back to Penny.")
    elif latest(Seen.TRANSFER):
        yield note(
            "No transfer has come back to Penny yet. Ask for a person and let the stand ring out. "
            "If the call then drops, clear PENNY_HOST_NUMBER, and she takes messages instead."
        )
    elif settings.host_number:
        yield note("No transfer has been tried. Ask for a person, and let the stand ring out.")
    if failed := sum(Seen.MODEL_FAILED in seen for seen in calls):
        yield note(
            f"The model failed on {counted(failed, 'call')}. Check PENNY_AI_MODEL, and the call "
            "logs in SignalWire's Dashboard."
        )


def _transcript(came: Seen, timing: Seen) -> Finding:
    if Seen.NO_TRANSCRIPT in came:
        return fault(
            "Tool calls came with no transcript, so the model alone judged the caller's yes, and "
            "no false claim could be caught. Ask SignalWire why swaig_post_conversation is ignored."
        )
    if Seen.LAGGING in timing:
        return note(
            "The transcript lags a turn behind, so callers are asked for their yes twice. No "
            "setting mends that: tell SignalWire."
        )
    if timing:
        return ok("The transcript comes with each tool call, and is up to date.")
    return note("No call has yet shown whether the transcript is up to date. Book a table.")


def _endings(calls: list[Seen]) -> Iterator[Finding]:
    for sign, what, loss in (
        (Seen.HOOK, "hang-up hook", "a caller whose model fails is cut off"),
        (Seen.REPORT, "end-of-call report", "a call has no summary"),
    ):
        if missed := sum(sign not in seen for seen in calls):
            yield note(
                f"The {what} did not arrive on {counted(missed, 'call')}. Without it {loss}. Look "
                "for a refusal in Penny's log, and for a limit on body size in the proxy."
            )
        else:
            yield ok(f"The {what} arrives.")
