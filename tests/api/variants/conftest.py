import pytest

from tests.api.contract import CheckedClient


@pytest.fixture
def client(app):
    return CheckedClient(app)


@pytest.fixture(scope="module")
def post(offline_client):
    """A stateless route, with Redis down."""
    client = CheckedClient(offline_client.application)
    return lambda route, **body: client.post(f"/v1/{route}", json=body)
