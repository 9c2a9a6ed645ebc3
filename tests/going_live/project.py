"""A SignalWire project's numbers and SWML webhooks, in the shapes that the SDK's types give."""

NUMBERS = "/api/relay/rest/phone_numbers"
WEBHOOKS = "/api/fabric/resources/swml_webhooks"
NUMBER = "+15555550102"


class Project:
    def __init__(self, fake):
        self.fake = fake
        self.number = {
            "id": "n1",
            "number": NUMBER,
            "capabilities": ["voice", "sms"],
            "call_handler": "laml_webhooks",
            "call_request_url": "https://old:old-secret@old.example/voice?key=old-secret",
        }
        self.webhooks = {}
        self.answer_as_usual()

    def answer_as_usual(self):
        route = self.fake.route
        longer = {"id": "n0", "number": f"{NUMBER}9"}
        route("GET", NUMBERS, lambda _: (200, {"data": [longer, self.number]}))
        route("PUT", f"{NUMBERS}/n1", self._set_script)
        route("GET", WEBHOOKS, self._page)
        route("POST", WEBHOOKS, lambda request: (201, self.add(**request.body)))
        route("PATCH", rf"{WEBHOOKS}/(\w+)", self._update)
        route("POST", r"/api/fabric/resources/(\w+)/phone_routes", self._assign)

    @property
    def writes(self):
        return [request for request in self.fake.requests if request.method != "GET"]

    def handler(self, use):
        key = self.number.get(f"{use}_handler_resource_id")
        return self.webhooks[key]["swml_webhook"] if key else None

    def add(self, **fields):
        key = f"w{len(self.webhooks)}"
        self.webhooks[key] = {"id": key, "display_name": fields.get("name"), "swml_webhook": fields}
        return self.webhooks[key]

    def _page(self, request):
        """One webhook to a page."""
        at, webhooks = int(request.query.get("page_number", 0)), list(self.webhooks.values())
        links = {"next": f"{WEBHOOKS}?page_number={at + 1}"} if webhooks[at + 1 :] else {}
        return 200, {"data": webhooks[at : at + 1], "links": links}

    def _set_script(self, request):
        made = self.add(primary_request_url=request.body["call_relay_script_url"])
        self.number |= request.body | {"calling_handler_resource_id": made["id"]}
        return 200, self.number

    def _update(self, request, key):
        self.webhooks[key]["swml_webhook"] |= request.body
        return 200, self.webhooks[key]

    def _assign(self, request, key):
        assert request.body["phone_route_id"] == self.number["id"]
        assert request.body["handler"] == self.webhooks[key]["swml_webhook"]["used_for"]
        self.number[f"{request.body['handler']}_handler_resource_id"] = key
        return 200, {"id": "r1"}
