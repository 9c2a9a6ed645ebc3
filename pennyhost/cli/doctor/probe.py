"""Tries the running Penny at its address as SignalWire would, with requests that store nothing."""

import json
import ssl
from collections.abc import Iterator
from uuid import uuid4

import httpx

from pennyhost.cli.doctor.results import Finding, fault, note, ok
from pennyhost.rehearsal.wire import Json, signatures
from pennyhost.server.request_checks import ROUTE
from pennyhost.settings.model import Settings
from pennyhost.texting.webhooks import TEXTS

ANSWER_WITHIN_SECONDS = 8
RESTART = "Restart Penny from this folder, so that it reads the settings as they are now."
_MEANINGS = {
    401: f"The server has another user or password, or the proxy drops Authorization. {RESTART}",
    403: (
        "The server has another SIGNALWIRE_SIGNING_KEY or SWML_PROXY_URL_BASE, or the proxy "
        f"alters requests or drops their query strings. {RESTART}"
    ),
    404: "Have the proxy pass every path to Penny, unchanged.",
}


class _FaultError(Exception):
    """Says what is wrong and how to mend it."""


def probe(settings: Settings, expected_swml: Json) -> Iterator[Finding]:
    """No redirect is followed, and no address that a reply names is trusted."""
    if not settings.is_public:
        yield note(
            f"SignalWire can't reach {settings.origin}. For real calls, set SWML_PROXY_URL_BASE "
            "to the https:// address of a tunnel or proxy, and set SIGNALWIRE_SIGNING_KEY."
        )
    try:
        with _client(settings) as client:
            yield from _checks(client, settings, expected_swml)
    except _FaultError as error:
        yield fault(str(error))
    except httpx.HTTPError as error:
        if isinstance(error, httpx.ConnectError) and not settings.public_url:
            yield note(f"Penny is not running on port {settings.port}. Start it: `penny serve`.")
        else:
            yield fault(_no_answer(settings, error))


def _client(settings: Settings) -> httpx.Client:
    try:
        # SSL_CERT_FILE is honoured, but a proxy named in the environment is not.
        trust = httpx.create_ssl_context()
    except OSError as error:
        raise _FaultError(f"SSL_CERT_FILE can't be used ({error}). Correct or unset it.") from None
    return httpx.Client(
        base_url=settings.origin, verify=trust, trust_env=False, timeout=ANSWER_WITHIN_SECONDS
    )


def _checks(client: httpx.Client, settings: Settings, expected_swml: Json) -> Iterator[Finding]:
    def post(target: str, body: Json, status: int = 200) -> httpx.Response:
        content = json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        if settings.signing_key:
            # Texts are signed with the credentials in the URL, and calls without.
            signed = settings.webhook(TEXTS) if target == TEXTS else settings.origin + target
            headers |= signatures(settings.signing_key, signed, content)
        login = settings.user, settings.password
        response = client.post(target, content=content, headers=headers, auth=login)
        if response.status_code != status:
            meaning = _MEANINGS.get(response.status_code, "Penny's log, or the proxy's, says why.")
            raise _FaultError(f"{_answered(response)} {meaning}")
        return response

    # The password is sent only to something that answers as Penny does.
    _require_penny(client.get("/health"), settings)
    yield ok(f"Penny answers at {settings.origin}.")
    if not (ready := client.get("/ready")).is_success:
        yield fault(f"{_answered(ready)} The server can't write to its book. Its log says why.")

    call_id = f"doctor-{uuid4()}"
    ai = _ai_verb(_json(post(ROUTE, {"call": {"call_id": call_id}})))
    report_url = str(ai.get("post_prompt_url"))
    if not report_url.startswith(settings.webhook(ROUTE)):
        raise _FaultError(f"The server's script sends tool calls to another address. {RESTART}")
    # Penny checks this one's token, which is in the query string, and stores nothing.
    post(report_url.removeprefix(settings.webhook("")), {"action": "check", "call_id": call_id})
    # An empty request is refused for its shape only after its password and signature have passed.
    post(f"{ROUTE}/swaig/", {}, 400)
    post(TEXTS, {}, 400)
    passed = "password, signature" if settings.signing_key else "password"
    yield ok(f"It serves a call's script, and the {passed} and token get through.")

    if ai.get("params") != _ai_verb(expected_swml)["params"] | {"ai_model": settings.ai_model}:
        yield fault(f"The server has another release, restaurant, time zone or model. {RESTART}")


def _require_penny(health: httpx.Response, settings: Settings) -> None:
    if health.is_success and _json(health) == {"status": "up"}:
        return
    if health.is_redirect:
        fix = "Set SWML_PROXY_URL_BASE to the address at which Penny answers with no redirect."
    elif settings.public_url:
        fix = f"Run `penny serve`, and point the tunnel or proxy at port {settings.port}."
    else:
        fix = "Another program has that port. Set PORT to a free one."
    raise _FaultError(f"{_answered(health)} That is not Penny's answer. {fix}")


def _no_answer(settings: Settings, error: httpx.HTTPError) -> str:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return (
            f"{settings.origin} has no certificate that SignalWire would trust: {error}\n"
            "Serve it over TLS, with a certificate for that name from a public authority."
        )
    return (
        f"No answer from {settings.origin}: {error}\nCheck that `penny serve` and the tunnel or "
        "proxy are running, and that SWML_PROXY_URL_BASE is spelt right."
    )


def _answered(response: httpx.Response) -> str:
    # The query holds a token.
    return f"{response.url.copy_with(query=None)} answered {response.status_code}."


def _json(response: httpx.Response) -> object:
    try:
        return response.json()
    except ValueError:
        return None


def _ai_verb(swml: object) -> Json:
    match swml:
        case {"sections": {"main": list(verbs)}}:
            for verb in verbs:
                if isinstance(verb, dict) and isinstance(ai := verb.get("ai"), dict):
                    return ai
    raise _FaultError(f"{ROUTE} did not answer with Penny's script. {_MEANINGS[404]}")
