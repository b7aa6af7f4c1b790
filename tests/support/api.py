"""The API as a test uses it. Every reply is checked against the contract on its way."""

import contextlib
import json as jsonlib
from dataclasses import dataclass
from urllib.parse import urlencode

import requests

from fourcures_service.app import close_app, create_app

from .contract import assert_fits, assert_reply_is_promised

_NO_BODY = object()


@dataclass
class Reply:
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return jsonlib.loads(self.text)

    def ok(self, status=None):
        """The body of a reply that must be a success."""
        assert self.status in ((status,) if status else (200, 201)), self.text
        return self.json

    def refused(self, status, code=None):
        """The problem of a reply that must be this error."""
        assert self.status == status, self.text
        assert code in (None, self.json["code"]), self.text
        return self.json


class Api:
    """`Api(url)` talks to a live service; `Api.in_process(settings)` to an app of its own."""

    def __init__(self, url):
        self.url = url

    @staticmethod
    @contextlib.contextmanager
    def in_process(settings, address="127.0.0.1"):
        app = create_app(settings)
        try:
            yield _InProcess(app, address)
        finally:
            close_app(app)

    def send(
        self, method, path, json=_NO_BODY, token=None, key=None, data=None, headers=(), **query
    ):
        headers = dict(headers)
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if key:
            headers["Idempotency-Key"] = key
        if json is not _NO_BODY:
            data, headers["Content-Type"] = jsonlib.dumps(json).encode(), "application/json"
        path += f"?{urlencode(query)}" if query else ""
        reply = self._exchange(method, path, headers, data)
        assert_reply_is_promised(method, path, reply.status, reply.headers, reply.text)
        return reply

    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, *json, **options):
        return self.send("POST", path, *json, **options)

    def put(self, path, *json, **options):
        return self.send("PUT", path, *json, **options)

    def lobby(self, **options):
        """A new game in which nobody has sat down."""
        return HostedGame(self, self.post("/v1/games", options).ok(201))

    def game(self, **options):
        """A new game with a token for each open seat."""
        return self.lobby(**options).fill()

    def _exchange(self, method, path, headers, data):
        reply = requests.request(method, self.url + path, headers=headers, data=data, timeout=60)
        return Reply(reply.status_code, reply.headers, reply.content.decode(errors="replace"))


class _InProcess(Api):
    def __init__(self, app, address):
        self.app, self._address = app, address

    def from_address(self, address):
        return _InProcess(self.app, address)

    def _exchange(self, method, path, headers, data):
        peer = {"REMOTE_ADDR": self._address}
        client = self.app.test_client()
        with client.open(path, method=method, headers=headers, data=data, environ_base=peer) as got:
            return Reply(got.status_code, got.headers, got.data.decode(errors="replace"))


class HostedGame:
    """`who` is a seat's number, "host", or None for a spectator."""

    def __init__(self, api, created):
        self.api, self.created = api, created
        self.path = f"/v1/games/{created['id']}"
        self.tokens = {"host": created["host_token"], None: None}

    def sit(self, **wish):
        taken = self.api.post(f"{self.path}/seats", wish).ok(201)
        self.tokens[taken["seat"]] = taken["token"]
        return taken["seat"]

    def fill(self):
        for number, seat in enumerate(self.created["seats"]):
            if seat["open"]:
                self.sit(seat=number)
        return self

    def get(self, who, route="", **options):
        return self.api.get(self.path + route, token=self.tokens[who], **options)

    def post(self, who, route, *json, **options):
        return self.api.post(self.path + route, *json, token=self.tokens[who], **options)

    def put(self, who, route, *json, **options):
        return self.api.put(self.path + route, *json, token=self.tokens[who], **options)

    def view(self, who=None, **query):
        return self.get(who, **query).ok()

    def events(self, who=None, after=0):
        events = []
        while (page := self.get(who, "/events", after=after).ok())["events"]:
            events += page["events"]
            after = page["next"]
        return events

    def command(self, seat, command, **options):
        return self.post(seat, "/commands", command, **options)

    def do(self, seat, /, type, **fields):
        return self.command(seat, {"type": type, **fields}).ok()

    def play_out(self, rng):
        """Random moves for every seat, to the game's end."""
        view = self.view()
        while view["status"] == "playing":
            seat = view["waiting_for"][0]
            legal = (view if view["you"] == seat else self.view(seat))["legal"]
            view = self.command(seat, rng.choice(legal)).ok()
        return view


class Stream:
    """An open stream of a live service."""

    def __init__(self, url, token=None, last_event=None):
        headers = {"Authorization": token and f"Bearer {token}", "Last-Event-ID": last_event}
        sent = {name: str(value) for name, value in headers.items() if value is not None}
        self.reply = requests.get(url, headers=sent, stream=True, timeout=60)
        self.lines = self.reply.iter_lines(chunk_size=None, decode_unicode=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.reply.close()

    def __iter__(self):
        """Its events, until it closes."""
        assert self.reply.status_code == 200, self.reply.text
        announced = None
        for line in self.lines:
            name, _, value = line.partition(": ")
            if name == "id":
                announced = int(value)
            elif name == "data":
                event = jsonlib.loads(value)
                assert_fits(event, "Event")
                assert event["version"] == announced
                yield event

    def until(self, version):
        events = []
        for event in self:
            events.append(event)
            if event["version"] >= version:
                return events
        raise AssertionError(f"the stream closed before version {version}")
