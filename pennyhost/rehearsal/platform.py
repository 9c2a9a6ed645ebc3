"""A stand-in for SignalWire: it fetches an agent's SWML over HTTP and obeys it.

It follows SignalWire's docs and SDK, and has not been compared with a live call.
"""

from typing import Self
from uuid import uuid4

import httpx

from pennyhost.rehearsal import bodies
from pennyhost.rehearsal.call import Call, NotOffered, Reply
from pennyhost.rehearsal.swml import PicksUp, expand, main_verbs
from pennyhost.rehearsal.unknowns import LIKELY, Unknowns
from pennyhost.rehearsal.wire import PlatformError, Wire

__all__ = ["Call", "NotOffered", "Platform", "PlatformError", "Reply"]

CALLER = "+15555550101"


class Platform:
    """Rings and texts the agent at `url`.

    If the agent names another origin in its SWML, give that as `public_url`. Requests are then
    signed for it, but still sent to `url`'s origin. No other origin is ever contacted.
    """

    def __init__(
        self,
        url: str,
        user: str,
        password: str,
        signing_key: str | None = None,
        *,
        public_url: str | None = None,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self._url = url
        self._credentials = user, password
        self._wire = Wire(url, signing_key, public_url, transport)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._wire.close()

    def dial(
        self,
        caller: str | None = CALLER,
        call_id: str | None = None,
        *,
        stand_answers: bool = True,
        voicemail: bool = False,
        unknowns: Unknowns = LIKELY,
    ) -> Call:
        """Start a call. A `caller` of None withholds the number.

        With `voicemail`, a machine picks up if the call is put through.
        """
        picks_up: PicksUp = "voicemail" if voicemail else "person" if stand_answers else "nobody"
        call_id = call_id or str(uuid4())
        address = self._wire.webhook(self._url, *self._credentials)
        swml = self._wire.post(address, bodies.new_call(call_id, caller or "anonymous"))
        return Call(self._wire, call_id, caller, swml, picks_up, unknowns)

    def text(
        self, url: str, sender: str, body: str | None, message_id: str | None = None
    ) -> str | None:
        """Deliver a text to a URL or path of the agent's, and give its reply, if it makes one."""
        request = bodies.text(message_id or str(uuid4()), sender, body)
        address = self._wire.webhook(url, *self._credentials)
        for verb, settings in main_verbs(self._wire.post(address, request, inbound_text=True)):
            if verb == "reply":
                reply = settings if isinstance(settings, str) else settings["body"]
                return str(expand(reply, request, signs="%"))
        return None
