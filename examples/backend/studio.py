"""A backend with a ranked queue, a leaderboard and a daily contest. docs/ranked-play.md says how to run it."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from urllib.parse import quote, urlencode

import urllib3
from standardwebhooks import Webhook, WebhookVerificationError

URL = os.environ.get("SPADES_URL", "http://127.0.0.1:8000")
WEBHOOK_PORT = int(os.environ.get("WEBHOOK_PORT", "9000"))
KEY, WEBHOOK_SECRET = os.environ["SPADES_APP_KEY"], os.environ["SPADES_WEBHOOK_SECRET"]
POOL = "ranked"

http = urllib3.PoolManager(maxsize=4, timeout=40)
inboxes = {}  # stands in for your push notifications
seen_webhooks = set()


class Refused(Exception):
    """Its arguments are the error's `code` and `detail`."""


def call(method, path, body=None, token=None, repeat_key=None):
    """As the app, or with a `token` as a player's device, which never has the app's key."""
    headers = {"Authorization": f"Bearer {token}"} if token else {"X-API-Key": KEY}
    if repeat_key:
        headers["Idempotency-Key"] = repeat_key
    answer = http.request(method, f"{URL}/v1{path}", json=body, headers=headers)
    if answer.status >= 400:
        raise Refused(answer.json()["code"], answer.json()["detail"])
    return answer.json()


def rows(path, name, **query):
    """Every row of a list that comes in pages."""
    while True:
        page = call("GET", f"{path}?{urlencode(query)}")
        yield from page[name]
        if not page["next_cursor"]:
            return
        query["cursor"] = page["next_cursor"]


def join_ranked_queue(player):
    """Hand the ticket's id and token to the player's device. One hand a game keeps this demonstration short."""
    return call("POST", "/tickets", {"player": player, "pool": POOL, "rules": {"max_hands": 1}})


def leaderboard():
    return call("GET", f"/app/pools/{POOL}/players?limit=10")["players"]


def create_daily_contest(day):
    """Store the id that this returns. The contest closes an hour after its day, so that a late entry can finish."""
    options = {"hands": 2, "closes_at": f"{day + timedelta(days=1)}T01:00:00Z", "metadata": {"day": str(day)}}
    return call("POST", "/app/contests", options, repeat_key=f"daily-{day}")["id"]


def enter_contest(contest_id, player):
    """The player sits South with three CPUs. Hand the game's id and token to their device."""
    return call("POST", "/games", {"contest": contest_id, "players": {"S": player}})


def standings(contest_id):
    return list(rows(f"/app/contests/{contest_id}/standings", "standings"))


def delete_account(player):
    for game in list(rows("/app/games", "games", player=player)):
        for seat, holder in game["players"].items():
            if holder == player and game["status"] not in ("finished", "abandoned"):
                call("PUT", f"/games/{game['id']}/seats/{seat}", {"kind": "cpu"})  # so that nobody waits for them
    call("DELETE", f"/app/players/{quote(player, safe='')}")


def inbox(player):
    return inboxes.setdefault(player, Queue())


def notify(kind, data):
    if kind == "ticket.matched":
        inbox(data["player"]).put("your table is ready")
    elif kind == "game.finished":
        for result in data["results"].values():
            if result.get("rating") is not None:
                inbox(result["player"]).put(f"your rating is now {result['rating']} ({result['rating_change']:+})")


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            message = Webhook(WEBHOOK_SECRET).verify(body, dict(self.headers))
        except WebhookVerificationError:
            return self.send_error(401)
        if self.headers["webhook-id"] not in seen_webhooks:  # a webhook can come twice
            seen_webhooks.add(self.headers["webhook-id"])
            notify(message["type"], message["data"])
        self.send_response(204)
        return self.end_headers()

    def log_message(self, *_):
        pass


def queue_on_a_phone(ticket):
    """Waits for a table, and plays there. The ticket's token has become the seat's."""
    token = ticket["token"]
    while ticket["status"] == "waiting":
        ticket = call("GET", f"/tickets/{ticket['id']}?wait=30", token=token)
    play_on_a_phone(ticket["game_id"], token)


def play_on_a_phone(game_id, token):
    """Bids 3, and plays its first legal card."""
    path = f"/games/{game_id}"
    view = call("GET", path, token=token)
    while view["status"] not in ("finished", "abandoned"):
        if view["legal_actions"]:
            action = {"type": "bid", "bid": 3} if view["phase"] == "bidding" else view["legal_actions"][0]
            move = {"action": action, "version": view["version"], "wait": 30}
            view = call("POST", f"{path}/actions", move, token)["view"]
        else:
            call("GET", f"{path}/events?after={view['version']}&wait=30", token=token)
            view = call("GET", path, token=token)


def show_ranked_play(players):
    tickets = [join_ranked_queue(player) for player in players]
    print(f"To {players[0]}:", inbox(players[0]).get(timeout=60))
    with ThreadPoolExecutor(len(tickets)) as phones:
        list(phones.map(queue_on_a_phone, tickets))
    print(f"To {players[0]}:", inbox(players[0]).get(timeout=60))
    print("Leaderboard:")
    for row in leaderboard():
        print(f"  {row['rank']}. {row['player']}, rated {row['rating']}")


def show_contest(contest_id, players):
    entries = [enter_contest(contest_id, player) for player in players]
    print("Same cards:", entries[0]["view"]["position"]["hands"] == entries[1]["view"]["position"]["hands"])
    for entry in entries:
        play_on_a_phone(entry["id"], entry["tokens"]["S"])
    try:
        enter_contest(contest_id, players[0])
    except Refused as refusal:
        print("Second try:", refusal.args[0])
    print("Standings:")
    for row in standings(contest_id):
        print(f"  {row['rank']}. {row['players']['S']}, {row['matchpoints']:.0f}%")


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", WEBHOOK_PORT), Receiver)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    accounts = [f"{name}-{os.getpid()}" for name in ("ada", "bo", "cy", "di")]  # new ones for each run
    todays_contest = create_daily_contest(datetime.now(UTC).date())

    show_ranked_play(accounts)
    show_contest(todays_contest, accounts[:2])
    for account in accounts:
        delete_account(account)
    print("After the accounts are deleted:", leaderboard(), standings(todays_contest))
