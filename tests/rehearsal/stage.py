"""A scripted agent at the wire: it serves a fixed SWML, and each tool echoes a reply back."""

import json

import httpx

from pennyhost.rehearsal.platform import Platform

URL = "http://127.0.0.1:3000/agent"
PUBLIC = "https://penny.example"
HOOKS = "https://hook:secret@penny.example/agent"


def inline(*verbs, **beside):
    return {"SWML": {"version": "1.0.0", "sections": {"main": list(verbs)}}, **beside}


def declared(name, **properties):
    return {
        "function": name,
        "description": f"The {name} tool.",
        "parameters": {"type": "object", "properties": properties},
        "web_hook_url": f"{HOOKS}/swaig/?__token={name}-token",
    }


CONTEXTS = {
    "default": {
        "steps": [
            {"name": "triage", "text": "Greet ${global_data.guest.name}.", "functions": ["route"]},
            {"name": "careless", "text": "Carry on."},
            {"name": "private", "text": "Be discreet.", "functions": ["find"], "history": "hide"},
            {"name": "open", "text": "Roam.", "functions": "none", "valid_steps": ["triage"]},
        ]
    },
    "booking": {
        "steps": [
            {
                "name": "intake",
                "text": "Take the details.",
                "functions": ["find"],
                "gather_info": {
                    "prompt": "Be brief.",
                    "output_key": "intake",
                    "completion_action": "search",
                    "questions": [
                        {"key": "size", "question": "How many?", "type": "integer"},
                        {"key": "name", "question": "What name?", "functions": ["route"]},
                    ],
                },
            },
            {"name": "search", "text": "Search for ${intake.size}.", "functions": ["find"]},
        ]
    },
}
AI = {
    "prompt": {
        "pom": [{"title": "Role", "body": "You are a host.", "bullets": ["Be kind."]}],
        "contexts": CONTEXTS,
    },
    "params": {"static_greeting": "I am an AI."},
    "global_data": {"guest": {"name": "Maria"}},
    "post_prompt_url": f"{HOOKS}/post_prompt/?__token=report-token",
    "SWAIG": {
        "functions": [
            declared("route"),
            declared("find", size={"type": "integer"}, date={"type": "string"}),
            declared("hangup_hook"),
        ]
    },
}


class Stage:
    def __init__(self):
        self.verbs = [{"answer": {}}, {"ai": AI}, {"play": {"url": "say:Time is up."}}, "hangup"]
        self.requests = []
        self.replies = []
        transport = httpx.MockTransport(self.serve)
        self.platform = Platform(
            URL, "user", "pw", "test-key", public_url=PUBLIC, transport=transport
        )

    def will(self, *actions, response="Done.", **more):
        self.replies.append(
            httpx.Response(200, json={"response": response, "action": list(actions), **more})
        )

    def serve(self, request):
        self.requests.append(request)
        if self.replies:
            reply = self.replies.pop(0)
            if isinstance(reply, Exception):
                raise reply
            return reply
        if request.url.path in ("/agent", "/texts"):
            return httpx.Response(200, json={"sections": {"main": self.verbs}})
        return httpx.Response(200, json={"response": "Done."})

    @property
    def bodies(self):
        return [json.loads(request.content) for request in self.requests]

    def arguments(self, tool):
        return [b["argument"]["parsed"][0] for b in self.bodies if b.get("function") == tool]
