"""A person with a browser, as the server sees one. Like the real board, it knows no rules."""

import hashlib
import json
import random
import secrets
from contextlib import ExitStack, closing

import httpx
from websockets.sync.client import connect

from nardi.arena.dice import Notes, Proof, Roll
from nardi.arena.table import Tables
from nardi.rules import referee
from nardi.rules.position import Position
from nardi.rules.sides import BySide
from nardi.rules.situation import Situation
from nardi.store.database import Database
from nardi.store.matches import MatchStore, Seat
from nardi.web.guests import COOKIE

# Long enough for the real engine to compile on a busy machine.
PATIENCE = 240


class Guest(ExitStack):
    def __init__(self, server):
        super().__init__()
        self.url = server.url
        self._data = server.data
        self.http = self.enter_context(
            httpx.Client(base_url=f"{self.url}/api", timeout=PATIENCE, trust_env=False, verify=False)
        )

    def get(self, path, **params):
        return self.http.get(path, params=params).raise_for_status().json()

    def create(self, **order):
        if "table" not in order:
            order.setdefault("game", "short")
        return self.http.post("/matches", json=order).raise_for_status().json()["id"]

    def connect(self, match_id, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = f"{self.url.replace('http', 'ws')}/api/matches/{match_id}/socket"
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
        return Tab(self.connect(match_id))

    def sit(self, **order):
        return self.open(self.create(**order))

    def sit_at(self, position, rules="short", level=None, **stakes):
        """A match put straight into the server's database, with me as White, about to roll."""
        self.create()
        me = Seat(hashlib.sha256(self.http.cookies[COOKIE].encode()).hexdigest())
        start = referee.start_from(Situation(Position.parse(position, rules), **stakes))
        with closing(Database(self._data)) as database:
            seats = BySide(me, Seat(level=level) if level else me)
            return self.open(Tables(MatchStore(database)).create(start, seats))

    def proofs(self, match_id):
        return [
            Proof(**proof | {"rolls": tuple(Roll(r["value"], tuple(r["dice"])) for r in proof["rolls"])})
            for proof in self.get(f"/matches/{match_id}/dice")
        ]


class Tab:
    """One open table. It notes each game's commitment and the rolls that it asked for."""

    def __init__(self, socket):
        self.socket = socket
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
        self.commitments.setdefault(self.view["game"], self.view["commitment"])
        return self.refusal and self.refusal["code"]

    def send(self, action, **fields):
        self.socket.send(json.dumps({"action": action, "sequence": self.view["sequence"]} | fields))

    def attempt(self, action, **fields):
        """The code of the action's refusal, or None once it is committed."""
        before = self.view["sequence"]
        self.send(action, **fields)
        while not (code := self.receive()) and self.view["sequence"] == before:
            pass
        return code

    def do(self, action, **fields):
        """Act, and wait for the computer's answer."""
        assert self.attempt(action, **fields) is None, self.refusal
        self.settle()

    def reach(self, sequence):
        while self.view["sequence"] < sequence:
            self.receive()

    def settle(self):
        while self.view["thinking"]:
            assert self.receive() is None, self.refusal

    def roll(self):
        value, at = secrets.token_hex(16), len(self.entries)
        self.do("roll", value=value)
        self.witnessed.setdefault(self.view["game"], []).append(Roll(value, tuple(self.entries[at]["dice"])))

    def notes(self, game):
        return Notes(self.id, game, self.commitments[game], tuple(self.witnessed.get(game, ())))

    def any_play(self):
        nodes, steps = self.view["graph"]["nodes"], []
        while edges := nodes[steps[-1]["node"] if steps else 0]["edges"]:
            steps.append(random.choice(edges))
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
