"""A SignalWire project's number, SWML webhooks and addresses, as its docs and SDK describe them."""

NUMBERS = "/api/relay/rest/phone_numbers"
WEBHOOKS = "/api/fabric/resources/swml_webhooks"
ADDRESSES = "/api/fabric/phone_number_addresses"
NUMBER = "+15555550102"
USES = ("calling", "messaging")
FABRIC_SCOPES = {"Voice", "Messaging", "Fax", "Video"}


def refusal(code):
    return 422, {"errors": [{"type": "validation_error", "code": code}]}


class Project:
    """What only a live account could settle is a choice here.

    `edits_in_place`: setting a number's script edits the webhook made for it before, not a new one.
    `names_resources`: a number's record says which resources handle it.
    """

    def __init__(self, fake, edits_in_place=False, names_resources=True):
        self.fake = fake
        self.edits_in_place, self.names_resources = edits_in_place, names_resources
        self.scopes = {"Numbers", "Voice", "Messaging"}
        self.number = {
            "id": "n1",
            "number": NUMBER,
            "capabilities": ["voice", "sms"],
            "call_handler": "laml_webhooks",
            "call_request_url": "https://old:old-secret@old.example/voice?key=old-secret",
        }
        self.resources = {"calling": "cxml1", "messaging": None}
        self.webhooks = {}
        self._made_for_number = None
        self.answer_as_usual()

    def answer_as_usual(self):
        longer = {"id": "n0", "number": f"{NUMBER}9"}
        for method, path, answer in [
            ("GET", NUMBERS, lambda _: (200, {"data": [longer, self._record()]})),
            ("PUT", f"{NUMBERS}/n1", self._set_script),
            ("GET", WEBHOOKS, lambda request: self._page(request, [*self.webhooks.values()])),
            ("POST", WEBHOOKS, self._create),
            ("PATCH", rf"{WEBHOOKS}/(\w+)", self._update),
            ("GET", ADDRESSES, lambda request: self._page(request, self._addresses())),
            ("POST", ADDRESSES, self._link),
            ("PATCH", rf"{ADDRESSES}/n1-(\w+)", self._point),
            # As it did on a live account.
            ("POST", r"/api/fabric/resources/\w+/phone_routes", lambda _: (404, {})),
        ]:
            needs = {"Numbers"} if path.startswith(NUMBERS) else FABRIC_SCOPES
            self.fake.route(method, path, self._scoped(needs, answer))

    @property
    def writes(self):
        return [request for request in self.fake.requests if request.method != "GET"]

    def handler(self, use):
        return self.webhooks.get(self.resources[use], {}).get("swml_webhook")

    def add(self, **fields):
        key, fields = f"w{len(self.webhooks)}", {"used_for": "calling"} | fields
        self.webhooks[key] = {"id": key, "display_name": fields.get("name"), "swml_webhook": fields}
        return key

    def _scoped(self, needs, answer):
        return lambda *given: answer(*given) if needs & self.scopes else (401, "Unauthorized")

    def _record(self):
        named = {f"{use}_handler_resource_id": key for use, key in self.resources.items()}
        return self.number | (named if self.names_resources else {})

    def _addresses(self):
        return [
            {"id": f"{n}-{use}", "phone_number_id": n, "handler_type": use, "resource_id": key}
            for n, resources in (("n0", dict.fromkeys(USES, "other")), ("n1", self.resources))
            for use, key in resources.items()
        ]

    def _page(self, request, items):
        """One to a page."""
        at = int(request.query.get("page_number", 0))
        links = {"next": f"{request.path}?page_number={at + 1}"} if items[at + 1 :] else {}
        return 200, {"data": items[at : at + 1], "links": links}

    def _set_script(self, request):
        url = request.body["call_relay_script_url"]
        if self.edits_in_place and self._made_for_number:
            self.webhooks[self._made_for_number]["swml_webhook"]["primary_request_url"] = url
        else:
            self._made_for_number = self.add(primary_request_url=url)
        self.resources["calling"] = self._made_for_number
        self.number |= request.body
        return 200, self._record()

    def _create(self, request):
        if None in request.body.values():
            return refusal("invalid_parameter")
        return 201, self.webhooks[self.add(**request.body)]

    def _update(self, request, key):
        if None in request.body.values():
            return refusal("invalid_parameter")
        # The docs give `used_for` this default here too.
        self.webhooks[key]["swml_webhook"] |= {"used_for": "calling"} | request.body
        return 200, self.webhooks[key]

    def _link(self, request):
        if request.body["phone_number_id"] != self.number["id"]:
            return refusal("provided_id_is_unrecognized")
        if self.resources[use := request.body["handler_type"]]:
            return refusal("already_assigned")
        return self._point(request, use)

    def _point(self, request, use):
        key = request.body["resource_id"]
        if self.webhooks[key]["swml_webhook"]["used_for"] != use:
            return refusal("invalid_resource_type")
        self.resources[use] = key
        return 200, {"id": f"n1-{use}", "resource_id": key}
