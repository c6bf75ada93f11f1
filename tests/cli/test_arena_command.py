import json
import socket
import sys
import threading
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from werkzeug import Response
from werkzeug.serving import make_server

from cli.main import main
from tests.hosted import app_with


def arena(line, **variables):
    return CliRunner().invoke(main, ["arena", *line.split()], env=variables, catch_exceptions=False)


def figures(line, **variables):
    """Without what differs from run to run."""
    run = arena(f"{line} --json", **variables)
    assert run.exit_code == 0, run.output
    shown = json.loads(run.stdout)
    for team in "ab":
        assert shown[team].pop("ms_per_choice") > 0
    return shown


@contextmanager
def serving(application):
    server = make_server("127.0.0.1", 0, application, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


def test_the_table_and_the_verdict():
    output = arena("Casual regular+casual --deals 20").stdout
    lead = figures("casual regular+casual --deals 20")["lead"]
    assert output.split()[:2] == ["casual", "regular+casual"]
    assert f"casual {'trails' if lead < 0 else 'leads'} by {abs(lead):.1f} ± " in output
    assert " of 4 games." in arena("casual casual --games 2 --rule max_hands=1").stdout


def test_the_result_depends_on_the_seed_and_not_on_the_processes():
    line = "regular casual --deals 12 --seed 5"
    assert figures(line) == figures(f"{line} --jobs 2")
    assert figures(line)["lead"] != figures(f"{line} --seed 6")["lead"]


def test_house_rules_reach_the_table():
    shown = figures("regular casual --deals 30 --rule nil_allowed=False --rule bag_limit=null,spade-lead=any_time")
    assert shown["rules"].items() >= {"nil_allowed": False, "bag_limit": None, "spade_lead": "any_time"}.items()
    assert (shown["bag_cost"], shown["a"]["nil_bid_rate"], shown["a"]["nil_made_rate"]) == (0, 0, None)


def test_a_preset_gives_the_rules_to_start_from():
    shown = figures("regular casual --deals 2 --preset Jokers --rule min_team_bid=5")
    assert shown["rules"].items() >= {"deck": "jokers_deuces", "ten_for_200": True, "min_team_bid": 5}.items()


def test_without_partners_one_player_takes_each_seat_against_three_of_the_other():
    shown = figures("regular regular --deals 3 --preset cutthroat")
    assert (shown["a"]["hands"], shown["b"]["hands"], shown["lead"]) == (12, 36, pytest.approx(0))
    shown = figures("casual casual --games 2 --preset cutthroat --rule max_hands=1")
    assert (shown["games"], shown["win_rate"]) == (8, 0.25)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_function_in_the_current_folder_is_a_player(tmp_path, monkeypatch, jobs):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    module = f"own_bot_{jobs}"
    source = "from engine import bots\ndef choose(view): return bots.choose(view, 'regular')\ndef wrong(view): return 3"
    (tmp_path / f"{module}.py").write_text(source)
    shown = figures(f"{module}:choose regular --deals 2 --jobs {jobs}")
    assert (shown["a"]["name"], shown["lead"]) == (f"{module}:choose", 0)
    assert f"{module}:wrong chose 3, which is illegal" in arena(f"{module}:wrong regular --deals 2").stderr


def test_every_flag_has_a_variable_and_wins_over_it():
    assert all(option.envvar for option in main.commands["arena"].params if option.opts[0].startswith("--"))
    variables = {"SPADES_ARENA_GAMES": "2", "SPADES_ARENA_RULE": "max_hands=1 nil_value=50", "SPADES_ARENA_SEED": "3"}
    shown = figures("casual casual", **variables)
    assert (shown["games"], shown["rules"]["nil_value"], shown["seed"]) == (4, 50, 3)
    assert figures("casual casual --deals 3", **variables)["deals"] == 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("regular expert", "'expert' is not a player"),
        ("regular localhost:8000", "starts with http://"),
        ("regular casual:3", "only sharp takes an effort"),
        ("regular sharp:101", "from 0 to 100"),
        ("regular casual+casual+casual", "a team has two"),
        ("regular http://127.0.0.1:port", "http://HOST[:PORT]"),
        ("regular http://me:secret@127.0.0.1", "no password"),
        ("regular+casual casual --preset cutthroat", "plays alone"),
        ("regular no_such_bot:choose", "No module named 'no_such_bot'"),
        ("regular json:choose", "no attribute 'choose'"),
        ("regular os:sep", "is not a function"),
        ("regular casual --deals 1", "--deals"),
        ("regular casual --deals 5 --games 5", "not both"),
        ("regular casual --rule nil_value", "NAME=VALUE"),
        ("regular casual --rule nil_valeu=5", "Did you mean nil_value?"),
        ("regular casual --rule nil_value=NaN", "from 1 to 500"),
        ("regular casual --preset jokrs", "'jokers'"),
        ("regular casual --preset whiz --rule blind_nil=true", "cannot be used with blind_nil"),
    ],
)
def test_a_bad_command_line_says_what_to_change(line, message):
    run = arena(line)
    assert run.exit_code == 2
    assert message in run.stderr


def test_a_server_plays_as_its_bot_does_here(settings):
    rest = "regular --deals 3 --rule min_team_bid=5"
    with serving(app_with(settings, api_keys=("a-key",))) as url:
        there = figures(f"casual@{url}/v1/bot-move+{url}/ {rest} --api-key a-key")
        assert "answered 401" in arena(f"{url} {rest}").stderr
    here = figures(f"casual+regular {rest}")
    assert there["a"]["name"] == f"casual@{url}+{url}"
    assert (there["lead"], there["b"]) == (here["lead"], here["b"])


@pytest.mark.parametrize("rules", ["deck=jokers_deuces,blind_nil=true,blind_nil_behind=null", "bidding=whiz"])
def test_a_server_plays_the_variants(app, rules):
    with serving(app) as url:
        assert figures(f"{url} regular --deals 2 --rule {rules}")["lead"] == 0


def test_a_busy_server_is_asked_again(app):
    refusals = [Response(status=429, headers={"Retry-After": "1"})]
    with serving(lambda *request: (refusals.pop() if refusals else app)(*request)) as url:
        assert figures(f"{url} regular --deals 2")["lead"] == 0
    assert not refusals


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("answer", "message"),
    [("<html>", "answered with no action"), ('{"action": {"type": "play", "card": "AS"}}', "which is illegal")],
)
def test_a_server_that_answers_wrongly(answer, message, jobs):
    with serving(Response(answer)) as url:
        run = arena(f"{url} casual --deals 2 --jobs {jobs}")
    assert run.exit_code == 1
    assert message in run.stderr


def test_a_server_that_is_not_there():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        run = arena(f"http://127.0.0.1:{deaf.getsockname()[1]} casual --deals 2")
    assert run.exit_code == 1
    assert "did not answer" in run.stderr
