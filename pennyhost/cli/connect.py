"""`penny connect`: point a SignalWire number at Penny."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import click
import httpx
from signalwire.rest import SignalWireRestError

from pennyhost.cli.number_routes import NoWebhookError, Number, Route, Use, masked
from pennyhost.house.phones import e164
from pennyhost.house.values import printable
from pennyhost.server.request_checks import ROUTE
from pennyhost.settings.model import Settings, is_loopback, load_settings
from pennyhost.texting.webhooks import TEXTS

NAMES: dict[Use, str] = {"calling": "Calls", "messaging": "Texts"}
UNCHANGED = "Nothing was changed."
FALLBACK_RING_SECONDS = 45
LONGEST_REASON = 300


class Step(NamedTuple):
    """One change. Calls come first, and no later step can take them from Penny."""

    subject: str
    use: Use
    part: str  # of the route
    take: Callable[[Number, Route], None]

    def shows(self, number: Number, wanted: Route) -> bool:
        return getattr(wanted, self.part) in ("", getattr(number.route(self.use), self.part))


CALLS = Step("Calls", "calling", "target", Number.send_calls)
FALLBACK = Step("The fallback", "calling", "fallback", Number.set_fallback)
MESSAGES = Step("Texts", "messaging", "target", Number.send_texts)
BY_HAND = {
    CALLS: "add a SWML resource with the external URL {url}, and choose it in {number}'s inbound "
    "call settings",
    FALLBACK: "open the resource in {number}'s inbound call settings, and make {fallback} "
    "its fallback URL",
    MESSAGES: "add a SWML resource for messages with the external URL {url}, and choose it in "
    "{number}'s inbound message settings",
}


@click.command()
@click.argument("number")
@click.option(
    "--fallback-url", metavar="URL", help="SWML, hosted elsewhere, for when Penny is down."
)
@click.option("--calls-only", is_flag=True, help="Leave the number's texts as they are.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def connect(
    number: str, fallback_url: str | None, calls_only: bool, dry_run: bool, yes: bool
) -> None:
    """Send the calls and texts of NUMBER, a number in your SignalWire project, to Penny."""
    settings = load_settings()
    whole = _checked_number(settings, number)
    fallback = _checked_fallback(settings, fallback_url) if fallback_url else ""
    found = _look_up(settings, whole)
    if found.unread:
        click.echo("The number's webhooks could not be read, so a fallback may be missing below.")
    wanted = _wanted(settings, found, fallback, calls_only)
    changes = {use: route for use, route in wanted.items() if route != found.route(use)}
    for use, route in wanted.items():
        if use in changes:
            click.echo(f"{NAMES[use]} to {whole}")
            click.echo(f"  go now to:  {_safe(settings, found.route(use))}")
            click.echo(f"  will go to: {_safe(settings, route)}")
        else:
            click.echo(f"{NAMES[use]} to {whole} already go to {_safe(settings, route)}")
    if dry_run or not changes:
        click.echo(f"{'This was a dry run. ' if dry_run else ''}{UNCHANGED}")
    elif yes or _agreed():
        _change(settings, found, changes)
        click.echo("Next: run `penny doctor`, then ring the number.")
    else:
        raise click.ClickException(f"{UNCHANGED} To go ahead, answer y or pass --yes.")
    if settings.sms_from not in ("", whole):
        click.echo(f"Guests reply to PENNY_SMS_FROM, so connect {settings.sms_from} too.")
    _show_fallback(settings, wanted["calling"].fallback)


def fallback_swml(host_number: str) -> dict[str, Any]:
    """Rings the restaurant, with no help from Penny."""
    sorry = {"play": {"url": "say:Sorry, nobody can answer just now. Please call again soon."}}
    outcome = {
        "variable": "connect_result",
        "case": {"connected": [{"hangup": {}}]},
        "default": [sorry, {"hangup": {}}],
    }
    ring = {"connect": {"to": host_number, "timeout": FALLBACK_RING_SECONDS}}
    return {"version": "1.0.0", "sections": {"main": [{"answer": {}}, ring, {"switch": outcome}]}}


def _checked_number(settings: Settings, typed: str) -> str:
    number = e164(typed, settings.house.country)
    if number is None:
        raise click.BadParameter("write it in full, such as +15555550102.", param_hint="NUMBER")
    problems = list(settings.serving_problems())
    if number == settings.host_number:
        problems.append(
            f"{number} is PENNY_HOST_NUMBER, so a transfer would ring Penny again. "
            "Set PENNY_HOST_NUMBER to another line, which a person answers."
        )
    if settings.rest_access_missing:
        problems.append(
            f"Set {settings.rest_access_missing} in .env, from API Credentials in the Dashboard."
        )
    # Only a stand-in for SignalWire on this machine could reach a loopback address.
    stand_in = settings.public_url and is_loopback(httpx.URL(f"//{settings.space}").host)
    if not (settings.is_public or stand_in):
        problems.append(
            f"SignalWire can't reach {settings.origin}. "
            "Set SWML_PROXY_URL_BASE to Penny's public https:// address."
        )
    if problems:
        raise click.ClickException("\n".join([*problems, UNCHANGED]))
    return number


def _checked_fallback(settings: Settings, typed: str) -> str:
    try:
        url = httpx.URL(typed.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme != "https" or not url.host:
        problem = "it must be a whole https:// address."
    elif url.host == httpx.URL(settings.origin).host:
        problem = "it is on Penny's own host, so it would go down with Penny."
    else:
        return str(url)
    raise click.BadParameter(problem, param_hint="--fallback-url")


def _look_up(settings: Settings, number: str) -> Number:
    try:
        found = Number.look_up(settings, number)
    except SignalWireRestError as error:
        raise click.ClickException(f"{_why(settings, error)}\n{UNCHANGED}") from None
    if found is None:
        problem = "is not in this SignalWire project. Buy or port it under Phone Numbers first"
    elif not found.can("voice"):
        problem = "can't take calls. Use a number that has voice"
    else:
        return found
    raise click.ClickException(f"{number} {problem}. {UNCHANGED}")


def _wanted(settings: Settings, found: Number, fallback: str, calls_only: bool) -> dict[Use, Route]:
    def to(use: Use, path: str, fallback: str = "") -> Route:
        url, now = settings.webhook(path), found.route(use)
        # A new password or address must not cost the owner a fallback that was set for Penny.
        kept = now.fallback if now.target.endswith(path) else ""
        return Route(url, fallback or kept)

    wanted: dict[Use, Route] = {"calling": to("calling", ROUTE, fallback)}
    if not found.can("sms"):
        click.echo("This number can't take texts, so only its calls are connected.")
    elif not calls_only:
        wanted["messaging"] = to("messaging", TEXTS)
    return wanted


def _agreed() -> bool:
    try:
        return click.confirm("Make this change?")
    except click.Abort:
        click.echo()
        return False


def _change(settings: Settings, found: Number, changes: dict[Use, Route]) -> None:
    """Take each step, and believe only what can then be read back."""
    number, left = found.record["number"], list[Step]()
    for step in (CALLS, FALLBACK, MESSAGES):
        wanted = changes.get(step.use)
        if not wanted or step.shows(found, wanted):
            continue
        if CALLS in left:
            click.echo(f"{step.subject}: not changed, because calls come first.")
            left.append(step)
            continue
        outcome = "SignalWire accepted the change, but it could not be read back."
        try:
            step.take(found, wanted)
        except NoWebhookError:
            outcome = "not changed. SignalWire lists no webhook for the number's calls."
        except SignalWireRestError as error:
            # Only a refusal shows that the request did nothing.
            refused = 400 <= (error.status_code or 0) < 500
            outcome = f"{'not' if refused else 'perhaps not'} changed. {_why(settings, error)}"
        with suppress(SignalWireRestError):
            found = Number.look_up(settings, number) or found
        if step.shows(found, wanted):
            click.echo(f"{step.subject} {'is set' if step == FALLBACK else 'now go to Penny'}.")
        else:
            click.echo(f"{step.subject}: {outcome}")
            left.append(step)
    if left:
        raise click.ClickException(_how_to_finish(number, left, changes))


def _how_to_finish(number: str, left: list[Step], changes: dict[Use, Route]) -> str:
    lines = [
        "Calls may not reach Penny yet."
        if CALLS in left
        else "Calls go to Penny, but there is more to do.",
        "Run this again, which does only what is left. Or finish by hand, in the Dashboard:",
    ]
    for step in left:
        route = changes[step.use]
        url = masked(route.target).replace("***@", "USER:PASSWORD@")
        lines.append(
            f"  - {BY_HAND[step]}.".format(number=number, url=url, fallback=masked(route.fallback))
        )
    if any("USER:" in line for line in lines):
        lines.append("USER and PASSWORD are SWML_BASIC_AUTH_USER and SWML_BASIC_AUTH_PASSWORD.")
    return "\n".join(lines)


def _show_fallback(settings: Settings, url: str) -> None:
    if not settings.host_number:
        click.echo("\nSet PENNY_HOST_NUMBER, and this prints a fallback that rings the restaurant.")
        return
    where = (
        f"have {_safe(settings, url)} serve this SWML"
        if url
        else "host this SWML away from Penny, and run this again with --fallback-url"
    )
    click.echo(f"\nTo ring the restaurant when Penny is down, {where}:\n")
    click.echo(json.dumps(fallback_swml(settings.host_number), indent=2))


def _why(settings: Settings, error: SignalWireRestError) -> str:
    reason = _safe(settings, error.body)
    if len(reason) > LONGEST_REASON:
        reason = f"{reason[:LONGEST_REASON]}..."
    if error.status_code is None:
        return f"No answer from {settings.space}. Check SIGNALWIRE_SPACE and the network. {reason}"
    if error.status_code in (401, 403):
        refused = f"SignalWire refused the token ({error.status_code})."
        # By then the number has been looked up, so the login itself is right.
        if "/api/fabric/" in error.url:
            return f"{refused} Under API Credentials, give it the Voice and Messaging scopes."
        return (
            f"{refused} Under API Credentials, give it the Numbers scope. "
            "If it has that, check SIGNALWIRE_PROJECT_ID and SIGNALWIRE_API_TOKEN."
        )
    return f"{settings.space} answered {error.status_code}: {reason}"


def _safe(settings: Settings, said: object) -> str:
    """SignalWire may quote a request back, password and all."""
    text = masked(" ".join(printable(str(said)).split()))
    return text.replace(settings.password, "***").replace(settings.api_token, "***")
