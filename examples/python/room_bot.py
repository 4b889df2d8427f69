"""A bot for any game's room, from docs/protocol.md alone: python room_bot.py LINK"""

import json
import sys

from websockets.sync.client import connect


def choose(legal: list[str]) -> str:
    """Calls when it may, and otherwise does the first thing offered."""
    return "call" if "call" in legal else legal[0]


def play(link: str) -> list[int]:
    """Plays one match, and returns the seats that won."""
    with connect(link.replace("http", "ws", 1).replace("/?", "/ws?")) as server:
        server.send(json.dumps({"type": "hello", "version": 1, "name": "Python"}))
        answered = None
        for text in server:
            message = json.loads(text)
            if message["type"] == "closed":
                sys.exit(message["message"])
            if message["type"] == "room" and message["match"] and message["match"]["winners"] is not None:
                return list(message["match"]["winners"])
            if message["type"] != "view":
                continue
            if message["view"]["progress"]["outcome"]:
                server.send(json.dumps({"type": "ready"}))
            elif message["legal"] and message["turn"] != answered:
                answered = message["turn"]
                server.send(json.dumps({"type": "act", "turn": answered, "action": choose(message["legal"])}))
    sys.exit("The connection was lost")


print("Winners:", play(sys.argv[1]))
