"""A stand-in for SignalWire: it fetches an agent's SWML over HTTP and obeys it.

It follows SignalWire's docs and SDK, and has not been compared with a live call.
"""

from uuid import uuid4

from pennyhost.rehearsal import bodies
from pennyhost.rehearsal.call import Call, NotOffered, Reply
from pennyhost.rehearsal.swml import PicksUp, expand, main_verbs
from pennyhost.rehearsal.unknowns import LIKELY, Unknowns
from pennyhost.rehearsal.wire import PlatformError, Wire

__all__ = ["Call", "NotOffered", "Platform", "PlatformError", "Reply"]

CALLER = "+15555550101"


class Platform(Wire):
    """Rings and texts an agent."""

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
        swml = self.post(self.webhook(), bodies.new_call(call_id, caller or "anonymous"))
        return Call(self, call_id, caller, swml, picks_up, unknowns)

    def text(
        self, url: str, sender: str, body: str | None, message_id: str | None = None
    ) -> str | None:
        """Deliver a text to a URL or path of the agent's, and give its reply, if it makes one."""
        request = bodies.text(message_id or str(uuid4()), sender, body)
        for verb, settings in main_verbs(self.post(self.webhook(url), request, inbound_text=True)):
            if verb == "reply":
                reply = settings if isinstance(settings, str) else settings["body"]
                return str(expand(reply, request, signs="%"))
        return None
