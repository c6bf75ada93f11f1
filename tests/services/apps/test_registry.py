import stat

import pytest
from click.testing import CliRunner

from cli.main import main
from services.apps.registry import load_apps
from services.runtime.settings import BadSetting

ENTRY = '[apps.studio]\nkeys = ["hidden-key"]\n'
SECRET = 'webhook_secret = "whsec_aGlkZGVuaGlkZGVuaGlkZGVuaGlkZGVu"\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "apps.toml"


def spades(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_every_option_is_read(path):
    options = 'webhook_url = "HTTPS://Example.com/spades?x=1"\nrate_limit = "10 per Second"\nmax_streams = 7\n'
    path.write_bytes(f'{ENTRY}{SECRET}{options}[apps.b]\nkeys = "one"'.replace("\n", "\r\n").encode("utf-8-sig"))
    apps = load_apps(path)
    studio = apps.by_name["studio"]
    assert (studio.webhook_url, studio.limits.streams) == ("https://example.com/spades?x=1", 7)
    assert studio.limits.rates == {"default": "10 per second", "create": "6000/minute", "search": "6000/minute"}
    assert [apps.name_for_key(key) for key in (b"hidden-key", b"one", b"")] == ["studio", "b", None]
    assert "hidden" not in repr(studio)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[apps.studio]\n", "[apps.studio] needs keys"),
        ("[apps.studio]\nkeys = []", "keys of [apps.studio] must be a list"),
        ('[apps.studio]\nkeys = ["hidden key"]', "keys of [apps.studio] must be a list"),
        ('[apps.studio]\nkeys = [""]', "keys of [apps.studio] must be a list"),
        ('[apps.studio]\nkeys = ["hidden', "is not TOML"),
        (ENTRY * 2, "line 3"),
        (ENTRY + 'webhook = "x"', "[apps.studio] has an unknown option 'webhook'. Did you mean webhook_url?"),
        (ENTRY + 'webhook_url = "http://127.0.0.1"', "[apps.studio] has a webhook_url, and so needs a webhook_secret"),
        (ENTRY + SECRET + 'webhook_url = "127.0.0.1:9000"', "webhook_url of [apps.studio] must be an http"),
        (ENTRY + SECRET + 'webhook_url = "http://127.0.0.1:99999"', "webhook_url of [apps.studio] must be an http"),
        (ENTRY + SECRET + 'webhook_url = "http://a:hidden@127.0.0.1"', "webhook_url of [apps.studio] must be"),
        (ENTRY + 'webhook_secret = "whsec_hidden!"', "webhook_secret of [apps.studio] must be whsec_"),
        (ENTRY + f'webhook_secret = "whsec_{"A" * 31}"', "at least 24 random bytes"),
        (ENTRY + f'webhook_secret = ["whsec_{"A" * 32}", "whsec_AAAA"]', "at least 24 random bytes"),
        (ENTRY + "webhook_secret = []", "webhook_secret of [apps.studio] must be whsec_"),
        (ENTRY + 'webhook_secret = "whsec_"', "webhook_secret of [apps.studio] must be whsec_"),
        (ENTRY + "rate_limit = 600", "rate_limit of [apps.studio] must be a rate such as"),
        (ENTRY + "max_streams = true", "max_streams of [apps.studio] must be a whole number"),
        (ENTRY + ENTRY.replace("studio", "copy"), "[apps.copy] has a key that is also in [apps.studio]"),
        ('[apps.studio]\nkeys = ["in-browsers"]', "[apps.studio] has a key that is also in SPADES_API_KEYS"),
        ('[apps."my studio"]\nkeys = ["a"]', "the name of the entry 'my studio' must be"),
        ('[app.studio]\nkeys = ["a"]', "'app' is not an entry. Start each with a line [apps.NAME]"),
        ('[apps]\nkeys = ["a"]', "apps.keys is not an entry"),
    ],
)
def test_a_bad_file_names_the_entry_and_quotes_no_secret(path, text, fault):
    path.write_text(text)
    with pytest.raises(BadSetting) as refusal:
        load_apps(path, ["in-browsers"])
    message = str(refusal.value)
    assert fault in message and str(path) in message and "hidden" not in message


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_bad_or_missing_file_stops_the_start(path, command):
    arguments = (command, "--apps", path, "--data-dir", path.parent)
    assert "cannot be read" in spades(*arguments).output
    path.write_text("[apps.studio]\n")
    refused = spades(*arguments)
    assert refused.exit_code == 2 and "[apps.studio] needs keys" in refused.output


def test_adding_makes_a_private_file_and_keeps_what_it_holds(path):
    first = spades("apps", "add", "first", "--apps", path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    before = path.read_text() + "# a comment with no newline"
    path.write_text(before)
    path.chmod(0o644)
    spades("apps", "add", "second", "--apps", path, "--webhook-url", "http://127.0.0.1:9000/a")
    assert path.read_text().startswith(before) and stat.S_IMODE(path.stat().st_mode) == 0o600
    one, two = load_apps(path).by_name.values()
    assert first.stdout == f"SPADES_APP_KEY={one.keys[0]}\nSPADES_WEBHOOK_SECRET={one.webhook_secrets[0]}\n"
    assert (one.webhook_url, two.webhook_url) == (None, "http://127.0.0.1:9000/a")
    assert one.webhook_secrets != two.webhook_secrets


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [(["studio"], "already has [apps.studio]"), (["a.b"], "name must be"), (["b", "--webhook-url", "x"], "http://")],
)
def test_a_refused_addition_changes_nothing(path, arguments, fault):
    path.write_text(ENTRY)
    refused = spades("apps", "add", *arguments, "--apps", path)
    assert (refused.exit_code, path.read_text()) == (2, ENTRY) and fault in refused.output
