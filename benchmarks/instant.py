"""A server that does no work, to show how much of a timed call is the client and the loopback."""

import json
import os
import socket

from benchmarks.callers import CONTENT_LENGTH

TOOLS = {
    "find_tables": "options_offered",
    "hold_table": "table_held",
    "confirm_booking": "booking_confirmed",
    "verify_reservation": "reservation_verified",
}
DAY = "2000-01-01"
FACTS = {"options": [1], "revision": 1, "code": "K7QP4M", "day": DAY, "party_size": 2}


def response(body: object) -> bytes:
    content = json.dumps(body).encode()
    return b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(content), content)


def main() -> None:
    tools = [{"function": tool, "web_hook_url": f"http://127.0.0.1/{tool}"} for tool in TOOLS]
    replies = {
        "/penny": response({"sections": {"main": [{"ai": {"SWAIG": {"functions": tools}}}]}})
    }
    for tool, event in TOOLS.items():
        swml = {"sections": {"main": [{"user_event": {"event": {"type": event, **FACTS}}}]}}
        replies[f"/{tool}"] = response({"action": [{"SWML": swml}]})
    with socket.create_server(("127.0.0.1", int(os.environ["PORT"]))) as server:
        while True:
            with server.accept()[0] as connection, connection.makefile("rb") as requests:
                while head := requests.readline():
                    while (line := requests.readline()).strip():
                        head += line
                    requests.read(int(CONTENT_LENGTH.search(head)[1]))
                    connection.sendall(replies[head.split()[1].decode()])


if __name__ == "__main__":
    main()
