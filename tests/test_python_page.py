"""The examples in docs/python.md run as they are written."""

import doctest
import re
import subprocess
from pathlib import Path
from pkgutil import resolve_name

from tests.support.service import SPADES

PAGE = Path(__file__).parents[1] / "docs/python.md"
TEXT = PAGE.read_text(encoding="utf-8")


def test_every_public_name_is_where_the_page_says():
    names = re.findall(r"^\| `(\w+)` \| `([\w.]+)` \|", TEXT, re.MULTILINE)
    assert len(names) == 10
    assert all(callable(resolve_name(f"{module}:{name}")) for name, module in names)


def test_the_sessions_print_what_the_page_shows():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, TEXT.count("\n>>> "))


def test_the_example_bot_can_be_rated_with_no_server(tmp_path):
    source, arguments = re.search(r"`my_bot.py`:\s+```python\n(.*?)```.*?```sh\nspades (.*?)\n", TEXT, re.S).groups()
    (tmp_path / "my_bot.py").write_text(source)
    run = subprocess.run([*SPADES, *arguments.split()], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert re.search(r"my_bot:choose trails by \d+\.\d ± \d+\.\d points a hand over 100 deals", run.stdout)
