"""An OpenAI-compatible endpoint on loopback, with a script in place of a model."""

import json
from http.server import BaseHTTPRequestHandler


class Endpoint(BaseHTTPRequestHandler):
    """Plays the scripted messages in order, and then says "Okay." for ever."""

    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        known = (self.path, self.headers["Authorization"]) == ("/v1/chat/completions", "Bearer key")
        message = self.server.script.pop(0) if self.server.script else {"content": "Okay."}
        self.send_response(200 if known else 401)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

    def log_message(self, *_):
        pass


def uses(tool, **arguments):
    return {"tool_calls": [{"function": {"name": tool, "arguments": json.dumps(arguments)}}]}


def says(words):
    return {"content": words}
