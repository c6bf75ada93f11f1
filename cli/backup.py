"""`spades export` and `spades import`. Both hold one game at a time."""

import codecs
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from cli.storage import count_games, open_storage
from services.replays.export_lines import BadExport
from services.replays.transfer import Importer, export_all
from services.runtime.settings import Settings

_LONGEST_LINE = 16 << 20  # several times the longest game that can be stored
_FAULTS_SHOWN = 20


def export_to(file: Path, settings: Settings, *, with_reviews: bool = True) -> None:
    count, left_out = 0, None
    with open_storage(settings) as services, _output(file) as output:
        try:
            for kind, line in export_all(services, with_reviews=with_reviews):
                output.write(line)
                count += kind == "game"
        except BadExport as fault:  # raised after the last readable game, so the file is worth keeping
            left_out = f"{fault}{_keep_earlier(file)}"
    if left_out:
        raise click.ClickException(f"Exported {count_games(count)}. {left_out}")
    click.echo(f"Exported {count_games(count)}.", err=True)


def import_from(file: BinaryIO, settings: Settings, *, replace: bool = False) -> None:
    tally: Counter[str] = Counter()
    with open_storage(settings, may_be_new=True) as services:
        importer = Importer(services, replace=replace)
        for number, line in enumerate(_lines(file), start=1):
            if not line.strip():
                continue
            try:
                tally[importer.add(line)] += 1
            except BadExport as fault:
                tally["refused"] += 1
                if tally["refused"] <= _FAULTS_SHOWN:
                    click.echo(f"Line {number}: {fault}", err=True)
        importer.finish()
    summary = f"Imported {count_games(tally['new'])}; {tally['known']} already stored; {tally['refused']} refused."
    if tally["refused"]:
        raise click.ClickException(summary)
    click.echo(summary, err=True)


def _keep_earlier(file: Path) -> str:
    """The export that is about to be replaced may have the only sound copy of a damaged game."""
    if str(file) == "-" or not file.is_file():
        return ""
    kept = file.with_name(f"{file.name}.{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime(file.stat().st_mtime))}")
    shutil.copy2(file, kept)
    return f"\nThe earlier {file.name} may hold what was left out, so it is kept as {kept}."


@contextmanager
def _output(file: Path) -> Iterator[BinaryIO]:
    """A failed export leaves an earlier file of that name as it was."""
    try:
        if str(file) == "-":
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif file.exists() and not file.is_file():  # a pipe or a device
            with file.open("wb") as output:
                yield output
        else:
            with _replacing(file.resolve()) as output:
                yield output
    except BrokenPipeError:
        raise  # click ends quietly, as `spades export | head` should
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None


@contextmanager
def _replacing(file: Path) -> Iterator[BinaryIO]:
    # mkstemp makes it readable by its owner alone, which suits a file with the cards of games in play.
    descriptor, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with open(descriptor, "wb") as output:
            yield output
            output.flush()
            os.fsync(descriptor)
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)


def _lines(file: BinaryIO) -> Iterable[bytes]:
    while line := file.readline(_LONGEST_LINE + 1):
        if len(line) > _LONGEST_LINE:
            raise click.ClickException(f"This is not an export: it has a line of over {_LONGEST_LINE >> 20} MB.")
        yield line.removeprefix(codecs.BOM_UTF8)
