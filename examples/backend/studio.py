"""A backend with accounts of its own, in front of the Spades API. docs/apps.md says how to run it."""

import hmac
import os
import queue
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urlencode

import urllib3
from standardwebhooks import Webhook, WebhookVerificationError

URL = os.environ.get("SPADES_URL", "http://127.0.0.1:8000")
WEBHOOK_PORT = int(os.environ.get("WEBHOOK_PORT", "9000"))
KEY, WEBHOOK_SECRET = os.environ["SPADES_APP_KEY"], os.environ["SPADES_WEBHOOK_SECRET"]

notices = queue.Queue()  # stands in for your push notifications


def call(method, path, body=None, headers=None):
    """As the app, unless `headers` has a seat's token."""
    headers = headers or {}
    if "Authorization" not in headers:
        headers["X-API-Key"] = KEY
    answer = urllib3.request(method, f"{URL}/v1{path}", json=body, headers=headers, timeout=40)
    if answer.status >= 400:
        raise RuntimeError(answer.json()["detail"])
    return answer.json() if answer.data else None


def my_games(player):
    query = {"player": player}
    while True:
        page = call("GET", f"/app/games?{urlencode(query)}")
        yield from page["games"]
        if not page["next_cursor"]:
            return
        query["cursor"] = page["next_cursor"]


def daily_challenge(player, name, day):
    """Everyone gets the same deal, and asking again that day gives the same game."""
    digest = hmac.digest(KEY.encode(), day.encode(), "sha256")  # whoever knows the seed knows all the cards
    options = {
        "players": {"S": player},
        "names": {"S": name},
        "metadata": {"challenge": day},
        "seed": int.from_bytes(digest[:6]),
        "rules": {"max_hands": 1},
        "undo": False,
        "hints": False,
    }
    return call("POST", "/games", options, {"Idempotency-Key": quote(f"{day}/{player}")})


def delete_account(player):
    for game in list(my_games(player)):
        for seat, holder in game["players"].items():
            if holder == player and game["status"] not in ("finished", "abandoned"):
                call("PUT", f"/games/{game['id']}/seats/{seat}", {"kind": "cpu"})  # so that nobody waits for them
    return call("DELETE", f"/app/players/{quote(player, safe='')}")


class Receiver(BaseHTTPRequestHandler):
    latest = {}  # noqa: RUF012 - by game, the last version that was announced

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            message = Webhook(WEBHOOK_SECRET).verify(body, dict(self.headers))
        except WebhookVerificationError:
            return self.send_error(401)
        game = message["data"]
        if game["version"] > self.latest.get(game["id"], -1):  # a webhook can come twice, or late
            self.latest[game["id"]] = game["version"]
            if message["type"] == "game.turn" and game["turn"] in game["players"]:
                notices.put(f"{game['players'][game['turn']]}, it is your turn")
        self.send_response(204)
        return self.end_headers()

    def log_message(self, *_):
        pass


def play_on_a_phone(game_id, token):
    """A player's device has a seat's token, and never the app's key."""
    as_player = {"Authorization": f"Bearer {token}"}
    view = call("GET", f"/games/{game_id}", headers=as_player)
    while view["status"] != "finished":
        move = {"action": view["legal_actions"][0], "version": view["version"], "wait": 30}
        view = call("POST", f"/games/{game_id}/actions", move, as_player)["view"]


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", WEBHOOK_PORT), Receiver)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    today = datetime.now(UTC).date().isoformat()
    ada, bo = (f"{name}-{os.getpid()}" for name in ("ada", "bo"))  # new accounts for each run

    first = daily_challenge(ada, "Ada", today)
    print("Notice:", notices.get(timeout=60))
    second = daily_challenge(bo, "Bo", today)
    print("Same cards:", first["view"]["position"]["hands"] == second["view"]["position"]["hands"])
    print("One try a day:", daily_challenge(ada, "Ada", today)["id"] == first["id"])

    play_on_a_phone(first["id"], call("POST", f"/games/{first['id']}/seats/S/token")["token"])
    print("Ada's games:", [(game["status"], game["metadata"]) for game in my_games(ada)])
    print("Ada's finished games:", call("GET", f"/app/players/{ada}")["games"])

    print("Accounts deleted:", [delete_account(player) for player in (ada, bo)])
    replay = call("GET", f"/games/{first['id']}/replay")
    print("Left:", list(my_games(ada)), replay["seats"]["S"]["name"], len(replay["hands"]), "hand")
