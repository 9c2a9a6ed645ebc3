"""`penny call`: try Penny without a phone."""

from contextlib import ExitStack
from datetime import date, timedelta

import click
import httpx

from pennyhost.book.unit_of_work import wall_clock
from pennyhost.cli.endpoint import language_option, model_options, named_model
from pennyhost.house.calendar import seatings
from pennyhost.house.languages import LANGUAGES
from pennyhost.rehearsal.console import (
    harmless,
    play_caller,
    play_model,
    show_heard,
    show_tool_call,
)
from pennyhost.rehearsal.model import ModelError, ToolCall
from pennyhost.rehearsal.platform import CALLER, Call, Platform, PlatformError, Reply
from pennyhost.rehearsal.scenarios.restated import WORDING
from pennyhost.rehearsal.scenarios.scratch import (
    platform_for,
    sample_in_every_language,
    scratch_line,
)
from pennyhost.settings.model import LOOPBACK, Settings, load_settings, read_environment
from pennyhost.speech.saying import say_day, say_time


@click.command()
@click.option("--demo", is_flag=True, help="Play a booking, and print what a caller would hear.")
@click.option("--from", "caller", default=CALLER, show_default=True, help="Or 'anonymous'.")
@model_options
@language_option
def call(
    demo: bool,
    caller: str,
    model: str | None,
    base_url: str | None,
    options: tuple[str, ...],
    language: str | None,
) -> None:
    """Ring Penny over HTTP, and play the model's part yourself, or with --model the caller's.

    This rings the server on PORT, and so books in the real book. With no server up, it starts one
    on a scratch book.
    """
    real = bool(model or base_url or options)
    if demo and real:
        raise click.UsageError("--demo plays both parts itself, so it takes no model.")
    endpoint = named_model(model, base_url, options) if real else None
    settings = load_settings()
    try:
        with ExitStack() as stack:
            placed = _platform(stack, settings, language).dial(caller)
            # However this ends, a table held on a real book is let go.
            stack.callback(placed.hang_up)
            language = language or placed.language
            if language not in placed.languages:
                raise click.ClickException(
                    f'This house does not speak {LANGUAGES[language]}. Add "{language}" to '
                    "languages in the house file."
                )
            if demo:
                _play_demo(placed, settings, language)
            elif endpoint:
                play_caller(placed, endpoint, language)
            else:
                play_model(placed, language)
    except ModelError as error:
        raise click.ClickException(harmless(str(error))) from None
    except (PlatformError, httpx.HTTPError) as error:
        raise click.ClickException(
            f"The call failed: {error}. Is the server on port {settings.port} a Penny that was "
            "started with this folder's .env?"
        ) from None


def _platform(stack: ExitStack, settings: Settings, language: str | None) -> Platform:
    try:
        httpx.get(f"http://{LOOPBACK}:{settings.port}/health", trust_env=False)
    except httpx.ConnectError:
        click.echo("No server is up, so this call goes to a scratch book.")
        shared = ("PENNY_HOUSE", "PENNY_HOST_NUMBER", "PENNY_DEMO_DATA")
        given = {name: value for name, value in read_environment().items() if name in shared}
        if not settings.house_path and language not in (None, *settings.house.languages):
            given |= stack.enter_context(sample_in_every_language())
        return stack.enter_context(scratch_line(given)).platform
    settings.check_for_serving()
    click.echo(f"Ringing the server on port {settings.port}. What you book is in its book.")
    return stack.enter_context(platform_for(settings))


def _play_demo(placed: Call, settings: Settings, language: str) -> None:
    def turn(words: str, tool: str, **arguments: object) -> Reply:
        click.echo(f"\nCaller: {words}")
        placed.hear(words, language)
        reply = placed.use(tool, **arguments)
        show_tool_call(ToolCall(tool, arguments, reply))
        return reply

    show_heard(placed.heard)
    lines, (day, time) = WORDING[language].DEMO, _a_good_evening(settings, language)
    asked = {"party_size": lines["party_size"], "date": day, "time": time, "name": "Okafor"}
    asked |= {"language": language} if len(placed.languages) > 1 else {}
    event = turn(lines["request"].format(day=day, time=time), "start_booking", **asked).event
    if event and event.get("options"):
        event = turn(lines["choice"], "hold_table", option=1).event
    if event and "revision" in event:
        event = turn(lines["yes"], "confirm_booking", revision=event["revision"]).event
    turn(lines["goodbye"], "finish")
    if not (event and "code" in event):
        raise click.ClickException("The demo booked nothing; Penny's replies above say why.")


def _a_good_evening(settings: Settings, language: str) -> tuple[str, str]:
    house = settings.house
    today = wall_clock().astimezone(house.zone).date()
    days: list[date] = [today + timedelta(n) for n in range(1, house.booking.days_ahead + 1)]
    for day in [*days, today]:
        if times := seatings(house, day):
            return say_day(day, language), say_time(times[len(times) * 2 // 3].time, language)
    raise click.ClickException("The house has no seating ahead; `penny check` shows its week.")
