"""A limit on a request's headers, which uvicorn's fast parser would buffer without end."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEADERS = 65_536


class LimitedHeaders(HttpToolsProtocol):
    _unfinished = 0  # bytes since the parser last handed anything on

    def data_received(self, data: bytes) -> None:
        self._unfinished += len(data)
        super().data_received(data)
        if self._unfinished > LARGEST_HEADERS and not self.transport.is_closing():
            self.send_400_response(f"The headers are over {LARGEST_HEADERS} bytes.")

    def on_headers_complete(self) -> None:
        self._unfinished = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unfinished = 0
        super().on_body(body)
