"""Every example of openapi.yaml, in the order of /docs, with the latest ids filled in as that page does."""

import json
import re

from api.examples import PATH_EXAMPLES
from api.game_examples import CODE
from tests.api.contract import OPERATIONS, SPEC, CheckedClient
from tests.hosted import app_with
from tests.support.waiting import wait_for

APP_KEY = "a-key-of-the-examples-own-app"


class Reader:
    def __init__(self, client):
        self.client, self.token, self.invite, self.variables = client, None, CODE, dict(PATH_EXAMPLES)

    def execute(self, method, path, body=None):
        request = OPERATIONS[method, path].get("requestBody")
        if request and not body:
            body = json.dumps(request["content"]["application/json"]["example"]).replace(CODE, self.invite)
        headers = (
            {"Authorization": f"Bearer {self.token}"} if self.token and re.search("{(game|ticket)_id}", path) else {}
        )
        url = path.format_map(self.variables)
        answer = self.client.open(url, method=method, data=body, headers=headers, content_type="application/json")
        self.remember(path, answer.status_code, answer.json if answer.is_json else {})
        return answer

    def remember(self, path, status, answer):
        if status == 202 and path == "/v1/simulations":
            self.variables["simulation_id"] = answer["id"]
        if status == 201 and path == "/v1/tickets":
            self.variables["ticket_id"], self.token = answer["id"], answer["token"]
        elif status == 201 and path == "/v1/app/contests":
            self.variables["contest_id"] = answer["id"]
        elif status == 201:
            self.variables["game_id"] = answer["id"]
            if not path.endswith("/rematch"):
                self.token = next(iter(answer.get("tokens", {}).values()), None)
        self.invite = next(iter(answer.get("invites", {}).values()), self.invite)


def test_every_example_works_in_the_order_shown(live_client, live_settings, tmp_path):
    apps = tmp_path / "apps.toml"
    apps.write_text(f'[apps.docs]\nkeys = ["{APP_KEY}"]\n')
    reader = Reader(CheckedClient(app_with(live_settings, apps=apps)))
    for tag in SPEC["tags"]:
        if tag["name"] == "apps":
            reader.client.environ_base["HTTP_X_API_KEY"] = APP_KEY
        if first := re.search(r"create .* with `({.*})`", tag["description"]):
            assert reader.execute("POST", "/v1/games", first[1]).status_code == 201
        for route in (route for route, operation in OPERATIONS.items() if operation["tags"] == [tag["name"]]):
            if route[1].endswith("/stand-in"):  # the table's patience is one second
                wait_for(lambda route=route: reader.execute(*route).status_code == 200, what="a stand-in")
            else:
                answer = reader.execute(*route)
                assert answer.status_code < 300, (route, answer.text)
    assert reader.client.succeeded == {operation["operationId"] for operation in OPERATIONS.values()}
