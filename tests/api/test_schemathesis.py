"""Generated requests, valid and not, against a real server and a real Redis."""

import os
import subprocess
import sys

from app import create_app
from tests.api.contract import OPERATIONS
from tests.hosted import CPUS, ONE_HAND, Table

# Without workers, what the requests queue costs nothing; but /readyz says 503, and so may a full queue.
# Most requests need a real game and token to get past the door. A finished game is one whose stream ends.
CONFIG = """
headers = {{ Authorization = "Bearer {token}" }}
parameters = {{ "path.game_id" = "{playing}", "path.simulation_id" = "{simulation}", "query.wait" = 0 }}
checks.not_a_server_error.expected-statuses = ["2xx", "4xx", "503"]

[[operations]]
include-operation-id = ["streamEvents", "getReplay", "getReplayStep", "startReview", "getReview"]
headers = {{ Authorization = "" }}
parameters = {{ "path.game_id" = "{finished}" }}

# These end a game, and would leave nothing for the others to try.
[[operations]]
include-operation-id = ["deleteGame", "resignGame"]
headers = {{ Authorization = "Bearer {spare.tokens[S]}" }}
parameters = {{ "path.game_id" = "{spare.id}" }}
"""
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
    "allow_header_conformance",
)


def test_no_request_gets_a_500_or_an_answer_outside_the_file(start_service, tmp_path):
    service = start_service(workers=0)
    client = create_app(service.settings).test_client()
    playing, finished = Table(client, dealer="E"), Table(client, seats=CPUS, rules=ONE_HAND)
    finished.finish()
    simulation = client.post("/v1/simulations", json={"teams": {"NS": "casual", "EW": "casual"}}).json["id"]
    config = CONFIG.format(
        token=playing.tokens["S"], playing=playing.id, finished=finished.id, simulation=simulation, spare=Table(client)
    )
    (tmp_path / "schemathesis.toml").write_text(config)

    options = {
        "--seed": os.environ.get("SPADES_FUZZ_SEED", "1"),
        "--max-examples": os.environ.get("SPADES_FUZZ_EXAMPLES", "15"),
        "--checks": ",".join(CHECKS),
        "--phases": "examples,coverage,fuzzing",
        "--suppress-health-check": "all",
        "--generation-database": "none",
        "--request-timeout": "300",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.yaml", "--no-color"]
    run = subprocess.run([*command, *map("=".join, options.items())], cwd=tmp_path, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr
    assert f"Tested: {len(OPERATIONS)}" in run.stdout
    assert '"level":"error"' not in service.output()
