"""A person with a browser, as the server sees one. Like the real board, it knows no rules."""

import json
import random
import secrets
from contextlib import ExitStack, closing

import httpx2
from websockets.sync.client import connect

from nardi.arena.matches.dice import PlayerNotes, Proof, RecordedRoll
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.service import commit_and_settle, create_match
from nardi.arena.matches.terms import Terms
from nardi.rules import events, referee
from nardi.rules.position import Position
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import Situation
from nardi.store.database import Database

# Long enough for the real engine to compile on a busy machine.
PATIENCE = 240
PASSWORD = "შაშ-ბეში 65"


class Guest(ExitStack):
    def __init__(self, server):
        super().__init__()
        self.url = server.url
        self._place = server.place
        self.http = self.enter_context(
            httpx2.Client(base_url=f"{self.url}/api", timeout=PATIENCE, trust_env=False, verify=False)
        )

    def get(self, path, **params):
        return self.http.get(path, params=params).raise_for_status().json()

    def post(self, path, **order):
        response = self.http.post(path, json=order)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def refused(self, path, method="POST", **order):
        response = self.http.request(method, path, json=order or None)
        assert response.is_client_error, response.text
        return response.json()["code"]

    @property
    def me(self):
        return self.get("/me")["me"]

    def named(self, name=None):
        self.http.put("/me/name", json={"name": name or secrets.token_hex(6)}).raise_for_status()
        return self

    def registered(self, name=None):
        self.post("/me/account", name=name or secrets.token_hex(6), password=PASSWORD)
        return self

    def challenge(self, other, **order):
        """White's tab and Black's, at a new online table."""
        offer = self.post("/offers", **{"game": "short"} | order)
        match_id = other.post(f"/offers/{offer['id']}/accept")["id"]
        return Pair(self.open(match_id), other.open(match_id))

    def follow(self, path, query=""):
        return Feed(self._connect(path, query=query))

    def create(self, **order):
        if "table" not in order:
            order.setdefault("game", "short")
        return self.http.post("/matches", json=order).raise_for_status().json()["id"]

    def connect(self, match_id, origin=None):
        return self._connect(f"/matches/{match_id}", origin)

    def _connect(self, path, origin=None, query=""):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = f"{self.url.replace('http', 'ws')}/api{path}/socket{query}"
        return self.enter_context(
            connect(
                url,
                origin=origin or self.url,
                additional_headers={"Cookie": cookies},
                proxy=None,
                max_queue=None,
            )
        )

    def open(self, match_id):
        return Tab(self.connect(match_id), self)

    def sit(self, **order):
        return self.open(self.create(**order))

    def create_at(self, position, rules="short", level=None, dice=None, **stakes):
        """A match put straight into the server's database, with me as White, to roll or to play `dice`."""
        self.create()
        me = Seat(self.me["id"])
        start = referee.start_from(Situation(Position.parse(position, rules), **stakes))
        with closing(Database(self._place)) as database, database.writing() as connection:
            table = create_match(connection, start, BySide(me, Seat(level=level) if level else me), Terms())
            if dice:
                commit_and_settle(connection, table.with_action(events.Rolled(Side.WHITE, dice)))
        return table.id

    def sit_at(self, *position, **how):
        return self.open(self.create_at(*position, **how))

    def proofs(self, match_id):
        return [
            Proof(
                **proof | {"rolls": tuple(RecordedRoll(r["value"], tuple(r["dice"])) for r in proof["rolls"])}
            )
            for proof in self.get(f"/matches/{match_id}/dice")
        ]


class Tab:
    """One open table. It notes each game's commitment and the rolls that it asked for."""

    def __init__(self, socket, guest=None):
        self.socket, self.guest = socket, guest
        self.entries = []
        self.commitments = {}
        self.witnessed = {}
        self.receive()
        self.id = self.view["id"]

    def receive(self):
        """Wait for an update, and give its refusal's code."""
        self.text = self.socket.recv(PATIENCE)
        update = json.loads(self.text)
        self.entries += update["entries"]
        self.view, self.refusal = update["view"], update["refusal"]
        self.clock, self.company = update["clock"], update["company"]
        if update["chat"] is not None:
            self.chat = [line["text"] for line in update["chat"]]
        self.commitments.setdefault(self.view["game"], self.view["commitment"])
        return self.refusal and self.refusal["code"]

    def send(self, action, **fields):
        self.socket.send(json.dumps({"action": action, "sequence": self.view["sequence"]} | fields))

    def attempt(self, action, **fields):
        """Return the code of the action's refusal, or None once the match has moved on.

        Where a browser may act at the same moment, its action may be what moved the match on: use `insist`.
        """
        before = self.view["sequence"]
        self.send(action, **fields)
        while not (code := self.receive()) and self.view["sequence"] == before:
            pass
        return code

    def insist(self, action, until, **fields):
        """Send an action again whenever somebody else's came first, until the view shows its effect."""
        while not until(self.view):
            assert self.attempt(action, **fields) in (None, "stale"), self.refusal

    def do(self, action, **fields):
        """Act, and wait for the computer's answer."""
        assert self.attempt(action, **fields) is None, self.refusal
        self.settle()

    def reach(self, sequence):
        while self.view["sequence"] < sequence:
            self.receive()

    def wait(self, reached):
        while not reached(self):
            self.receive()
        return self

    def settle(self):
        while self.view["thinking"]:
            assert self.receive() is None, self.refusal

    def roll(self):
        value, at = secrets.token_hex(16), len(self.entries)
        self.do("roll", value=value)
        self.witnessed.setdefault(self.view["game"], []).append(
            RecordedRoll(value, tuple(self.entries[at]["dice"]))
        )

    def notes(self, game):
        return PlayerNotes(self.id, game, self.commitments[game], tuple(self.witnessed.get(game, ())))

    def any_play(self):
        nodes, node, steps = self.view["graph"]["nodes"], 0, []
        while edges := list(zip(*nodes[node], strict=True)):
            step, node = random.choice(edges)
            steps.append(dict(zip(("source", "target", "die", "hit"), step, strict=True)))
        return steps

    def go_on(self):
        self.settle()
        actions = self.view["actions"]
        if "roll" in actions:
            self.roll()
        elif "play" in actions:
            self.do("play", steps=self.any_play())
        else:
            self.do(next(name for name in ("take", "accept", "next_game") if name in actions))

    def until(self, reached):
        while not reached(self.view):
            self.go_on()
        return self

    def until_open(self, *actions):
        return self.until(lambda view: set(actions) <= set(view["actions"]))

    def finish(self):
        return self.until(lambda view: view["outcome"])


class Feed:
    def __init__(self, socket):
        self.socket = socket

    def until(self, reached):
        while not reached(document := json.loads(self.socket.recv(PATIENCE))):
            pass
        return document


class Pair:
    """Two people's tabs on one table."""

    def __init__(self, *tabs):
        self.white, self.black = sorted(tabs, key=lambda tab: tab.view["mine"], reverse=True)
        self.id = self.white.id

    def __iter__(self):
        return iter((self.white, self.black))

    @property
    def view(self):
        latest = max(tab.view["sequence"] for tab in self)
        for tab in self:
            tab.reach(latest)
        return self.white.view

    @property
    def tabs(self):
        """That of the one to act, then the other."""
        return (self.black, self.white) if self.view["to_act"] == "black" else (self.white, self.black)

    def until(self, reached):
        while not reached(self.view):
            if self.view["phase"] == "game_over":
                self.white.send("next_game")
                self.black.do("next_game")
            else:
                self.tabs[0].go_on()
        return self

    def begun(self):
        """Both have moved, and one is about to roll."""
        return self.until(lambda view: view["phase"] == "roll" and all(view["last_play"].values()))

    def resign(self, loser, win="oin"):
        self.until(lambda view: view["phase"] in ("roll", "play"))
        loser.do("resign", win=win)
        self.tabs[0].do("accept")
        return self.view
