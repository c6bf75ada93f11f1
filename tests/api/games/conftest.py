import pytest

from tests.api.contract import CheckedClient


@pytest.fixture
def client(app):
    """Every answer is also held to the OpenAPI file."""
    return CheckedClient(app)
