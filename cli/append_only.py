"""The private Redis's files: whether they are safe to open, and what to do when they are not."""

import re
import shlex
from pathlib import Path

_FILES = "appendonlydir"
_MANIFEST = "appendonly.aof.manifest"
_BEFORE_REDIS_7 = "appendonly.aof"
_PART = re.compile(r"appendonly\.aof\.(?P<seq>\d+)\.(?P<kind>base|incr)\.(rdb|aof)")
_FIRST_BASE = "appendonly.aof.1.base.rdb"  # written empty, before the first manifest


def holds_data(folder: Path) -> bool:
    return (folder / _BEFORE_REDIS_7).exists() or any((folder / _FILES).glob("appendonly*"))


def manifest_refusal(folder: Path) -> str | None:
    """Redis would ignore the files that its manifest does not list, and start as if their games had never been."""
    manifest = folder / _FILES / _MANIFEST
    listed = manifest.read_text(errors="replace").split() if manifest.is_file() else []
    parts = sorted(
        (found["kind"], int(found["seq"]), file.name)
        for file in (folder / _FILES).glob("*")
        if (found := _PART.fullmatch(file.name)) and (file.stat().st_size or file.name in listed)
    )
    names = [name for _, _, name in parts]
    if names in ([], [_FIRST_BASE]) or names[-1] in listed:
        return None
    bases, increments = ([part for part in parts if part[0] == kind] for kind in ("base", "incr"))
    lines = [f"     file {name} seq {seq} type {kind[0]}" for kind, seq, name in bases[-1:] + increments]
    mend = "\n".join([f"Write these lines to {manifest}:", *lines])
    return _steps(
        f"The manifest of the games in {folder} is {'incomplete' if listed else 'missing'}, so Redis would lose them.",
        folder,
        mend,
    )


def start_refusal(folder: Path, program: str, log: str) -> str | None:
    """`log` is what Redis wrote before it exited. None unless it blames the append-only file."""
    blame = [line for line in log.splitlines() if re.search(r"(?i)append.only|\bAOF\b|\bRDB\b|manifest", line)]
    if not blame:
        return None
    checker = Path(program).resolve().with_name(Path(program).name.replace("server", "check-aof"))
    target = folder / _FILES / _MANIFEST if (folder / _FILES).exists() else folder / _BEFORE_REDIS_7
    command = shlex.join([str(checker) if checker.exists() else checker.name, "--fix", str(target)])
    return _steps(
        f"The append-only file of the games in {folder} is damaged. Redis said: {blame[-1].split(' # ')[-1]}",
        folder,
        f"Cut the file at the damage, which loses every move after it:\n     {command}",
    )


def _steps(cause: str, folder: Path, mend: str) -> str:
    where = shlex.quote(str(folder))
    return (
        f"{cause}\nTo recover:\n"
        f"1. Keep a copy: cp -a {where} {where}.damaged\n"
        f"2. {mend}\n"
        f"   If that fails, move {folder / _FILES} away, to start with no games.\n"
        f"3. Restore what was lost, if you have a backup: spades import --data-dir {where} BACKUP\n"
        f"4. spades check --repair --data-dir {where}"
    )
