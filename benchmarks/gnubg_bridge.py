"""Answers JSON requests inside GNU Backgammon, one per line. See `players.Gnubg`."""

import json
import sys
import time

import gnubg

for line in sys.stdin:
    ask = json.loads(line)
    cube = gnubg.cubeinfo(ask["stake"], ask["owner"], 1, ask["length"], tuple(ask["score"]), ask["crawford"])
    if not ask["length"]:
        price = 0.0 if ask["jacoby"] and ask["owner"] < 0 else 1.0
        cube.update(jacoby=ask["jacoby"], beavers=ask["beaver"], gammonprice=((price, price), (price, price)))
    context = {"cubeful": ask["cubeful"], "plies": ask["plies"], "deterministic": 1, "prune": 1, "noise": 0.0}
    board, began = tuple(map(tuple, ask["board"])), time.process_time()
    if ask["dice"]:
        answer = gnubg.findbestmove(board, cube, context, tuple(ask["dice"]))
    else:
        answer = gnubg.cfevaluate(board, cube, context)[1:4]
    print("answer", json.dumps([answer, time.process_time() - began]), flush=True)
