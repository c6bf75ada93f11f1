from tests.support.player import Player


def test_no_cache_may_keep_an_answer_of_the_api(client):
    path = Player.create(client).path
    reads = [path, f"{path}/events", "/v1/games", "/v1/app/games", "/v1/games/none", "/readyz", "/metrics"]
    for answer in (*map(client.get, reads), client.post("/v1/games"), client.head(path), client.head(f"{path}/stream")):
        with answer:
            assert answer.headers.getlist("Cache-Control") == ["no-store"], answer.request.path
