import gzip
import http.client
import json
import socket
from urllib.parse import urlsplit

import pytest

from api.framework.reading import MAX_BODY_BYTES, MAX_DEPTH
from tests.api.contract import problem

BODY = '{\r\n\t"dealer": "w",\r\n\t"seed": 1\r\n}\r\n'


@pytest.fixture
def deal(offline_client):
    return lambda data, content_type="application/json", query="": offline_client.post(
        f"/v1/deal{query}", data=data, content_type=content_type
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("content_type", ["application/json", "Application/JSON; charset=UTF-8", "application/x+json"])
def test_a_body_as_an_editor_saves_it(deal, encoding, content_type):
    assert deal(BODY.encode(encoding), content_type).json == deal(b'{"seed":1,"dealer":"W"}').json


def test_no_body_will_do_only_where_no_field_is_required(offline_client):
    assert offline_client.post("/v1/deal/").json["phase"] == "bidding"
    assert "empty" in problem(offline_client.post("/v1/score"), 400, "malformed_json")["detail"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"seed": 1,\n}', "line 2, column 1"),
        (b"{'seed': 1}", "double quotes"),
        (b'{"seed": 1} {}', "Extra data"),
        (b'{"dealer": "\xe9"}', "not UTF-8"),
        (b'{"seed": 1, "seed": 2}', "'seed' is given twice"),
        (b'{"\\ud83d": 1}', "\\ud83d without the other half"),
        (b'{"seed": ' + b"9" * 5000 + b"}", "thousands of digits"),
        (b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1), "nested more than 16"),
        (b"[" * 60_000, "nested more than 16"),
        (json.dumps(dict.fromkeys(range(65))).encode(), "more than 64 fields"),
    ],
    ids=range(10),
)
def test_malformed_json_says_what_is_wrong(deal, data, words):
    assert words in problem(deal(data), 400, "malformed_json")["detail"]


@pytest.mark.parametrize("number", ["NaN", "-Infinity", "1e999", "1e30", "9" * 4000, str(2**63), '"1"'], ids=range(7))
def test_a_number_that_is_no_use_is_refused_by_field(deal, number):
    refusal = problem(deal(f'{{"seed": {number}}}'), 422, "invalid_request")
    assert list(refusal["errors"]) == ["seed"]
    assert len(refusal["detail"]) < 200


@pytest.mark.parametrize("data", ["null", "[]", "3", '"x"', "[" * MAX_DEPTH + "]" * MAX_DEPTH])
def test_a_body_must_be_an_object(deal, data):
    assert problem(deal(data), 422, "invalid_request")["detail"] == "The body must be a JSON object."


def test_unknown_fields_are_named_and_the_answer_stays_small(deal):
    assert "🂡" in problem(deal('{"\\ud83c\\udca1": 1}'), 422, "invalid_request")["errors"]
    assert "_schema" in problem(deal('{"_schema": 1}'), 422, "invalid_request")["detail"]
    assert len(deal(json.dumps({f"{n}{'x' * 900}": 1 for n in range(64)})).data) < 4000


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain", None])
def test_another_media_type_is_told_the_header_to_send(deal, content_type):
    assert (
        "Content-Type: application/json" in problem(deal("{}", content_type), 415, "unsupported_media_type")["detail"]
    )


def test_the_size_limit_is_exact(deal):
    assert deal("{}".ljust(MAX_BODY_BYTES)).status_code == 200
    assert str(MAX_BODY_BYTES) in problem(deal("{}".ljust(MAX_BODY_BYTES + 1)), 413, "too_large")["detail"]


@pytest.mark.parametrize(("size", "status"), [(MAX_BODY_BYTES, 200), (MAX_BODY_BYTES + 1, 413)])
def test_a_chunked_body_has_the_same_limit(served, size, status):
    connection = http.client.HTTPConnection(urlsplit(served.url).netloc, timeout=60)
    connection.request("POST", "/v1/deal", iter([b"{}", b" " * (size - 2)]), {"Content-Type": "application/json"})
    assert connection.getresponse().status == status
    connection.close()


@pytest.mark.parametrize(
    "rest", [b"Content-Length: 9\r\n\r\n{}", b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\nzz\r\n"], ids=range(2)
)
def test_a_body_that_breaks_off_is_not_taken_for_a_whole_one(served, rest):
    address = urlsplit(served.url)
    with socket.create_connection((address.hostname, address.port), timeout=60) as connection:
        connection.sendall(b"POST /v1/deal HTTP/1.1\r\nHost: spades\r\nContent-Type: application/json\r\n" + rest)
        connection.shutdown(socket.SHUT_WR)
        answer = http.client.HTTPResponse(connection)
        answer.begin()
        assert json.load(answer)["code"] == "malformed_json"


def test_an_option_in_the_query_never_passes_silently(deal, client):
    assert "seed" in problem(deal("{}", query="?seed=1"), 422, "invalid_request")["errors"]
    assert deal("{}", query="?_=1700000000").status_code == 200
    assert client.get("/healthz?probe=1").status_code == 200
    assert client.get("/v1/games?limit=+5&status=ACTIVE").status_code == 200
    for query in ("limt=5", "limit=5&limit=6", "limit=2.5", "limit=٣", "limit=" + "9" * 5000):
        assert "limit" in problem(client.get(f"/v1/games?{query}"), 422, "invalid_request")["detail"]


def test_unknown_paths_and_methods_are_problems_too(offline_client):
    for path in ("/nope", "/v1//deal", "/static/nope.js", "/static/../pages.py", "/static/%00", "/docs/nope"):
        problem(offline_client.get(path), 404, "not_found")
    wrong_method = offline_client.get("/v1/deal")
    problem(wrong_method, 405, "method_not_allowed")
    assert wrong_method.headers["Allow"] == "OPTIONS, POST"


def test_head_gives_the_headers_alone(offline_client):
    answer = offline_client.head("/healthz")
    assert (answer.data, answer.content_length) == (b"", len(offline_client.get("/healthz").data))


def test_a_compressed_body_is_told_so(offline_client):
    def post(body, **headers):
        return offline_client.post("/v1/deal", data=body, content_type="application/json", headers=headers)

    named = problem(post(gzip.compress(b"{}"), **{"Content-Encoding": "gzip"}), 415, "unsupported_media_type")
    assert "compressed with gzip" in named["detail"]
    assert "uncompressed" in problem(post(gzip.compress(b"{}")), 400, "malformed_json")["detail"]
    assert post(b"{}", **{"Content-Encoding": "UTF-8"}).status_code == 200


@pytest.mark.parametrize("body", [b'{"dealer": "\xed\xa0\x80"}', '{"dealer": "\\ud800"}'.encode("utf-16-le")])
def test_half_a_surrogate_pair_is_refused_however_it_comes(offline_client, body):
    answer = offline_client.post("/v1/deal", data=body, content_type="application/json")
    assert "surrogate" in problem(answer, 400, "malformed_json")["detail"]
