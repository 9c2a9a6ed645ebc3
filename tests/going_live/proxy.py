"""A TLS proxy on loopback with a certificate of its own, which can be set up badly."""

import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


def make_certificate(folder):
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 "
        "-addext subjectAltName=IP:127.0.0.1"
    )
    arguments = [*command.split(), "-out", certificate, "-keyout", key]
    subprocess.run(arguments, check=True, capture_output=True)
    return certificate, key


class Proxy(ThreadingHTTPServer):
    def __init__(self, certificate, key):
        super().__init__(("127.0.0.1", 0), _Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"https://127.0.0.1:{self.server_port}"
        self.upstream = httpx.Client(trust_env=False, verify=context)
        self.seen = []  # each request's path, and whether it had a password
        self.rewrite = lambda path: path
        self.adds = {}  # headers, for each request to Penny
        self.canned = {}  # path: (status, headers, content), in place of Penny's answer
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.upstream.close()


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        proxy = self.server
        proxy.seen.append((self.path, "Authorization" in self.headers))
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path in proxy.canned:
            status, headers, content = proxy.canned[self.path]
        else:
            # Built apart from the client, which would add cookies from earlier answers.
            url = proxy.upstream.base_url.join(proxy.rewrite(self.path))
            sent = dict(self.headers) | proxy.adds
            reply = proxy.upstream.send(
                httpx.Request(self.command, url, headers=sent, content=content)
            )
            status, headers, content = reply.status_code, reply.headers, reply.content
        with suppress(OSError):
            self.send_response(status)
            headers = httpx.Headers(headers)
            headers.pop("Transfer-Encoding", None)
            headers["Content-Length"] = str(len(content))
            for name, value in headers.multi_items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = relay

    def log_message(self, *_):
        pass
