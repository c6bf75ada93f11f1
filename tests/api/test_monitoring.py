import json
import logging
from urllib.request import Request, urlopen

import pytest
from prometheus_client.parser import text_string_to_metric_families

from engine import dealing
from tests.api.contract import problem
from tests.hosted import Table, app_with
from tests.support.player import Api, Player
from tests.support.waiting import wait_for
from tests.support.webhooks import key_of, write_apps


def reading(text, name, **labels):
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())


def log_lines(capsys):
    return [json.loads(line) for line in capsys.readouterr().err.splitlines()]


def test_readiness_names_what_is_missing(offline_client, client, live_client):
    assert offline_client.get("/healthz").json == {"status": "ok"}
    down = offline_client.get("/readyz")
    assert "Redis" in problem(down, 503, "storage_unavailable")["detail"]
    assert down.headers["Retry-After"] == "1"
    assert "worker" in problem(client.get("/readyz"), 503, "storage_unavailable")["detail"]
    assert live_client.get("/readyz").json == {"status": "ok"}


def test_metrics_show_the_queue_and_survive_redis_being_down(client, offline_client):
    Table(client, dealer="N")
    assert reading(client.get("/metrics").text, "spades_queue_depth", queue="turns") == 1
    assert "spades_overdue_turns " in client.get("/metrics").text
    assert "spades_redis_up 0.0" in offline_client.get("/metrics").text


def test_metrics_count_games_streams_and_an_apps_use(settings, tmp_path):
    apps = write_apps(tmp_path / "apps.toml", watched={"webhook_url": "http://127.0.0.1:1/"})
    client = app_with(settings, apps=apps).test_client()
    Table(client, seats={"N": "open"})
    client.environ_base["HTTP_X_API_KEY"] = key_of("watched")
    table = Table(client)
    with table.stream():
        text = client.get("/metrics").text
    assert reading(text, "spades_active_games") == 1
    for name in ("spades_app_games", "spades_webhook_backlog", "spades_open_streams"):
        assert reading(text, name, app="watched") == 1
    assert reading(text, "spades_app_requests_total", app="watched") >= 2
    assert reading(client.get("/metrics").text, "spades_open_streams", app="watched") == 0


def test_metrics_add_up_over_api_processes_and_workers(start_service):
    service = start_service(api_processes=2)
    for _ in range(30):
        Api(service.url).post("/v1/deal").expect()
    Player.create(service.url, dealer="S", level="casual").wait_for_turn()
    for _ in range(6):
        text = Api(service.url).get("/metrics").body.decode()
        assert reading(text, "spades_requests_total", route="/v1/deal", status="200") == 30
        assert reading(text, "spades_request_seconds_count", route="/v1/deal") == 30
        assert reading(text, "spades_think_seconds_count", level="casual") == 3


def test_odd_paths_and_methods_add_no_series(offline_client):
    offline_client.open("/made-up", method="BREW")
    text = offline_client.get("/metrics").text
    assert reading(text, "spades_requests_total", method="OTHER", route="unmatched") >= 1
    assert "made-up" not in text


@pytest.mark.parametrize(("given", "kept"), [("trace-7.a_b", True), ('a"b c', False), ("x" * 65, False)])
def test_one_id_is_in_the_header_the_problem_and_the_log(client, capsys, given, kept):
    answer = client.post("/v1/score", headers={"X-Request-Id": given})
    (line,) = log_lines(capsys)
    assert line["request_id"] == answer.json["request_id"] == answer.headers["X-Request-Id"]
    assert (line["request_id"] == given) == kept
    assert (line["route"], line["status"], line["code"]) == ("/v1/score", 400, "malformed_json")


def test_a_crash_is_logged_and_shows_the_caller_nothing_of_it(client, capsys, monkeypatch):
    monkeypatch.setattr(dealing, "deal", lambda *_: 1 / 0)
    refusal = problem(client.post("/v1/deal"), 500, "internal_error")
    failure, _request = log_lines(capsys)
    assert "ZeroDivisionError" in failure["exception"]
    assert failure["request_id"] == refusal["request_id"]
    assert "division" not in refusal["detail"]


def test_tokens_invites_and_keys_reach_no_log_even_when_misplaced(start_service):
    service = start_service(api_keys=("a-service-key",), log_level="debug", workers=0)
    api = Api(service.url)
    headers = {"X-API-Key": "a-service-key", "Content-Type": "application/json"}
    with urlopen(Request(f"{service.url}/v1/games", b'{"seats": {"N": "open"}}', headers), timeout=60) as answer:
        created = json.load(answer)
    path, token, invite = f"/v1/games/{created['id']}", created["tokens"]["S"], created["invites"]["N"]
    api.get(path, token).expect()
    api.post(f"{path}/join", {"invite": invite}).expect()
    for target in (f"{path}/stream?token={token}&x=1", f"/v1/games/{token}", f"/{invite}", "/?key=a-service-key"):
        api.get(target)
    Api(service.url).get(f"{path}/stream?token={token}&x={'x' * 9000}").expect(413)
    wait_for(lambda: "unreadable request" in service.output())
    assert "/v1/games/<game_id>/join" in service.output()
    assert not [secret for secret in (token, invite, "a-service-key") if secret in service.output()]


@pytest.mark.parametrize(
    "quoted",
    [
        "Error handling request GET /v1/games/1/stream?after=3&token=SECRET",
        '"GET /v1/games/1/stream?%74oken=SECRET HTTP/1.1" 200',
        "Invalid HTTP Header: 'Authorization Bearer SECRET'",
        "Invalid HTTP Header: 'X-API-Key SECRET'",
        '"DELETE /v1/app/players/a/SECRET HTTP/1.1" 200',
        "Cannot reach redis://:SECRET@localhost \udce9",
    ],
    ids=range(6),
)
def test_what_another_server_quotes_is_hidden_before_any_handler_sees_it(client, caplog, capsys, quoted):
    for name in ("gunicorn.error", "werkzeug"):
        logging.getLogger(name).warning("%s", quoted)
    assert caplog.text.count("[hidden]") == 2
    assert "SECRET" not in caplog.text + capsys.readouterr().err
