"""The SWML for a call. The SDK renders it once; only the tokens differ from call to call."""

import json
import re
from urllib.parse import quote

from signalwire import AgentBase
from signalwire.core.security.session_manager import SessionManager

from pennyhost.house.values import HOUR
from pennyhost.server.request_checks import ROUTE, basic_login
from pennyhost.settings.model import Settings

POST_PROMPT = "post_prompt"
# Nothing renews a token, so it must outlast the longest call and its transfer.
TOKEN_SECONDS = 2 * HOUR


class Script:
    def __init__(self, agent: AgentBase, settings: Settings) -> None:
        self._tokens = SessionManager(TOKEN_SECONDS, settings.swaig_secret)
        _status, _headers, rendered = agent.handle_request(
            "POST",
            settings.origin + ROUTE,
            {"Authorization": f"Basic {basic_login(settings).decode()}"},
            {"call": {"call_id": "start-up"}},
        )
        swml = json.loads(rendered)
        [ai] = [verb["ai"] for verb in swml["sections"]["main"] if "ai" in verb]
        ai["post_prompt_url"] = _with_gap(ai["post_prompt_url"], POST_PROMPT)
        for function in ai["SWAIG"]["functions"]:
            function["web_hook_url"] = _with_gap(function["web_hook_url"], function["function"])
        # Text, the name of a token, text, and so on.
        self._pieces = re.split(r"(?<=&)\{(\w+)\}", json.dumps(swml, separators=(",", ":")))

    def for_call(self, call_id: str) -> str:
        pieces, query = self._pieces.copy(), f"call={quote(call_id, safe='')}&__token="
        pieces[1::2] = [
            query + self._tokens.create_tool_token(name, call_id).replace("=", "%3D")
            for name in pieces[1::2]
        ]
        return "".join(pieces)

    def allows(self, name: str, token: str, call_id: str) -> bool:
        return self._tokens.validate_tool_token(name, token, call_id)


def _with_gap(url: str, name: str) -> str:
    """The address says what its token is for, so that it can be checked before a body is read."""
    address, _token = url.split("__token=")
    return f"{address}for={name}&{{{name}}}"
