"""Hands one text to SignalWire, and says what can be known of the result."""

from ssl import SSLCertVerificationError

from signalwire.rest import RequestOptions, RestClient, SignalWireRestError
from urllib3.exceptions import ConnectTimeoutError, NewConnectionError

from pennyhost.book.texts.deliveries import Outcome
from pennyhost.ledger.outbox import Text
from pennyhost.settings.model import Settings

REPORTS = "/texts/status"
TIMEOUT_SECONDS = 10
# Each of these says that the request was not acted on. Any other 5xx may follow a text that went.
NOT_TAKEN = (408, 429, 503)
NEVER_CONNECTED = (NewConnectionError, ConnectTimeoutError, SSLCertVerificationError)
STATUSES = {status: status for status in ("queued", "sent", "delivered", "failed")}
STATUSES |= {"initiated": "queued", "read": "delivered", "undelivered": "failed"}


def send(settings: Settings, text: Text) -> Outcome:
    # A new connection each time: a kept one that has gone stale looks just like a lost answer.
    client = RestClient(
        settings.project_id,
        settings.api_token,
        settings.space,
        RequestOptions(timeout=TIMEOUT_SECONDS, retries=0),
    )
    try:
        message = client.messages.create(
            to=text.number,
            from_=settings.sms_from,
            body=text.body,
            status_callback=f"{settings.origin}{REPORTS}?text={text.id}&secret={text.secret}",
        )
    except SignalWireRestError as error:
        return _failure(error)
    return outcome_of(message.get("status"), message.get("error_code")) or Outcome("queued")


def outcome_of(status: object, error_code: object) -> Outcome | None:
    """SignalWire's word for a message's state, as the outbox has it."""
    if str(status) not in STATUSES:
        return None
    code = str(error_code or "")
    error = f" (error {code})" if code.isalnum() and len(code) <= 20 else ""
    return Outcome(STATUSES[str(status)], f"SignalWire reported it {status}{error}")


def _failure(error: SignalWireRestError) -> Outcome:
    status = error.status_code
    if status is None:
        if _never_connected(error):
            return Outcome("waiting", "SignalWire could not be reached")
        return Outcome("unknown", "SignalWire gave no answer")
    why = f"SignalWire answered {status}"
    if status in NOT_TAKEN:
        headers = {name.lower(): value for name, value in (error.headers or {}).items()}
        pause = headers.get("retry-after", "")
        return Outcome("waiting", why, int(pause) if pause.isdecimal() else 0)
    if status in (401, 403):
        why += " (check SIGNALWIRE_PROJECT_ID, and SIGNALWIRE_API_TOKEN and its Messaging scope)"
    return Outcome("failed" if 400 <= status < 500 else "unknown", why)


def _never_connected(error: BaseException | None) -> bool:
    """The SDK raises one type for every transport failure. Its causes tell them apart."""
    while error and not isinstance(error, NEVER_CONNECTED):
        error = error.__cause__ or error.__context__
    return error is not None
