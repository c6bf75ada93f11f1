"""A client that openapi-python-client generates from openapi.yaml, with no help."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from api.framework.openapi import PATH


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    package = tmp_path_factory.mktemp("generated") / "spades_client"
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--meta", "none", "--fail-on-warning"]
    with_ruff = os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])}
    subprocess.run([*command, "--path", PATH, "--output-path", package], env=with_ruff, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(package.parent)
        yield package


def test_no_route_has_response_classes_of_its_own(generated):
    assert list(generated.glob("models/*response*")) == []


@pytest.mark.parametrize(
    "rules", [{}, {"preset": "cutthroat"}, {"deck": "jokers", "blind_nil": True, "blind_nil_behind": None}]
)
def test_it_plays_a_game_and_reads_the_replay_and_the_stream(generated, served, rules):
    package, models = import_module("spades_client"), import_module("spades_client.models")

    def call(operation, client, *arguments, **options):
        return import_module(f"spades_client.api.{operation}").sync(*arguments, client=client, **options)

    anyone = package.Client(served.url, raise_on_unexpected_status=True)
    request = models.NewGameRequest(rules=models.RulesInput.from_dict(rules | {"max_hands": 2}), wait=30)
    game = call("games.create_game", anyone, body=request)
    south = package.AuthenticatedClient(served.url, game.tokens.s, raise_on_unexpected_status=True)

    view = game.view
    while view.status != "finished":
        move = models.MoveRequest.from_dict({"action": view.legal_actions[0].to_dict(), "version": view.version})
        move.wait = 30
        view = call("games.make_move", south, game.id, body=move).view

    refused = call("games.undo_move", south, game.id, body=models.UndoRequest(view.version))
    assert (type(refused), refused.code) == (models.Problem, "cannot_undo")
    replay = call("replays.get_replay", anyone, game.id)
    assert (len(replay.hands), replay.scores) == (2, view.scores)
    assert isinstance(replay.scores.s if "preset" in rules else replay.scores.ns, int)
    assert call("replays.get_replay_text", anyone, game.id).startswith(f"Spades game {game.id}")
    imported = call("replays.import_replay", anyone, body=models.ReplayInput.from_dict(replay.to_dict()))
    assert '"type":"game_over"' in call("events.stream_events", anyone, imported.id)
    assert call("stateless.list_rules", anyone).options["bag_limit"].default == 10
