"""The options with which `penny call` and `penny rehearse` name a model and a language."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import click
import httpx

from pennyhost.house.languages import LANGUAGES
from pennyhost.rehearsal.model import Model
from pennyhost.settings.model import is_loopback, read_environment

KEY_SETTING = "PENNY_MODEL_API_KEY"
F = TypeVar("F", bound=Callable[..., Any])

language_option = click.option(
    "--language",
    type=click.Choice([*LANGUAGES], case_sensitive=False),
    help="The one that the caller speaks. The default is the house's first.",
)


def model_options(command: F) -> F:
    name = click.option("--model", metavar="NAME", help="The model, as its endpoint names it.")
    url = click.option(
        "--base-url",
        metavar="URL",
        help="An OpenAI-compatible endpoint, such as http://127.0.0.1:8080/v1. "
        f"Its key, if it needs one, is {KEY_SETTING}.",
    )
    extra = click.option(
        "--option",
        "options",
        metavar="KEY=VALUE",
        multiple=True,
        help="Sent with each request to the model, such as temperature=0.",
    )
    return name(url(extra(command)))


def named_model(name: str | None, base_url: str | None, options: tuple[str, ...]) -> Model:
    if not (name and base_url):
        raise click.UsageError("Give both --model NAME and --base-url URL.")
    try:
        url = httpx.URL(base_url)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise click.UsageError("--base-url must be an address such as http://127.0.0.1:8080/v1.")
    key = read_environment().get(KEY_SETTING, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise click.UsageError(f"{KEY_SETTING} holds a character that no key has.")
    if key and url.scheme == "http" and not is_loopback(url.host):
        raise click.UsageError(f"{KEY_SETTING} is sent only over https://, or to this machine.")
    return Model(name, str(url), key, options=dict(map(_option, options)))


def _option(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise click.UsageError(f"--option {text} must be KEY=VALUE, such as temperature=0.")
    try:
        return key, json.loads(value)
    except ValueError:
        return key, value
