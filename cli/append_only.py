"""The private Redis's files: whether they are safe to open, and what to do when they are not.

Redis keeps a base file with the data as of its last rewrite, increment files with every write since, and a manifest
that lists them.
"""

import mmap
import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

_FILES = "appendonlydir"
_MANIFEST = "appendonly.aof.manifest"
_BEFORE_REDIS_7 = "appendonly.aof"
_FIRST_BASE = "appendonly.aof.1.base.rdb"  # written empty, before the first manifest
_MULTI = b"*1\r\n$5\r\nMULTI\r\n"
_EXEC = re.compile(rb"(?i)\*1\r\n\$4\r\nEXEC\r\n")


def holds_data(folder: Path) -> bool:
    return (folder / _BEFORE_REDIS_7).exists() or any((folder / _FILES).glob("appendonly*"))


def has_changes(folder: Path) -> bool:
    """Whether anything has been written since the last rewrite."""
    return any(map(_has_bytes, _parts(folder, "incr")))


def last_rewritten(folder: Path) -> float:
    """In seconds since the epoch, or 0 if the file has never been rewritten."""
    with suppress(FileNotFoundError):  # Redis has just replaced it
        return max((file.stat().st_mtime for file in _parts(folder, "base")), default=0)
    return 0


def base_header(folder: Path) -> bytes:
    for file in _parts(folder, "base")[-1:]:
        with suppress(OSError), file.open("rb") as base:
            return base.read(64)
    return b""


def remove_unfinished_rewrites(folder: Path) -> None:
    """A kill in the middle of a rewrite leaves a copy of the data, which later deletions would never reach."""
    for file in folder.glob("temp-rewriteaof-*"):
        with suppress(OSError):
            file.unlink()


def manifest_refusal(folder: Path) -> str | None:
    """Redis would ignore the files that its manifest does not list, and start as if their games had never been."""
    manifest = folder / _FILES / _MANIFEST
    listed = set(manifest.read_text(errors="replace").split()) if manifest.is_file() else set()
    bases, increments = _parts(folder, "base"), _parts(folder, "incr")
    # A kill in the middle of a rewrite can leave a base, or an empty increment, that is not listed yet.
    written = [file for file in increments if _has_bytes(file)]
    if not written and [file.name for file in bases] in ([], [_FIRST_BASE]):
        return None
    if all(file.name in listed for file in written[-1:]) and (not bases or any(file.name in listed for file in bases)):
        return None
    state = "incomplete" if listed else "missing"
    cause = f"The manifest of the games in {folder} is {state}, so Redis would lose them."
    return _steps(cause, folder, _new_manifest(folder))


def drop_unfinished_save(folder: Path) -> bool:
    """Cuts off a half-written last transaction, which was never acknowledged. Returns whether there was one.

    Redis would cut off only its last command. The rest would join the next transaction, and be applied at the start
    after this one.
    """
    written = [file for file in (folder / _BEFORE_REDIS_7, *_parts(folder, "incr")) if _has_bytes(file)]
    if not written:
        return False
    with written[-1].open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as commands:
        start = commands.rfind(_MULTI)
        if start < 0 or _EXEC.search(commands, start):
            return False
    os.truncate(written[-1], start)
    return True


def _has_bytes(file: Path) -> bool:
    try:
        return file.stat().st_size > 0
    except FileNotFoundError:
        return False


def start_refusal(folder: Path, program: str, log: str) -> str | None:
    """`log` is what Redis wrote before it exited. None unless it blames the append-only file."""
    if "MANIFEST FILE ERROR" in log:
        return _steps(f"The manifest of the games in {folder} is damaged.", folder, _new_manifest(folder))
    blame = [line for line in log.splitlines() if re.search(r"(?i)append.only|\bAOF\b|\bRDB\b", line)]
    if not blame:
        return None
    checker = Path(program).resolve().with_name(Path(program).name.replace("server", "check-aof"))
    target = folder / _FILES / _MANIFEST if (folder / _FILES).exists() else folder / _BEFORE_REDIS_7
    command = shlex.join([str(checker) if checker.exists() else checker.name, "--fix", str(target)])
    return _steps(
        f"The append-only file of the games in {folder} is damaged. Redis said: {blame[-1].split(' # ')[-1]}",
        folder,
        f"Cut the file at the damage, which loses every move after it. A base file cannot be cut.\n     {command}",
    )


def _parts(folder: Path, kind: str) -> list[Path]:
    """The files of one kind, `base` or `incr`, oldest first."""
    name = re.compile(rf"appendonly\.aof\.\d+\.{kind}\.(rdb|aof)")
    return sorted((file for file in (folder / _FILES).glob("*") if name.fullmatch(file.name)), key=_number)


def _number(part: Path) -> int:
    return int(part.name.split(".")[2])


def _new_manifest(folder: Path) -> str:
    parts = [(file, "b") for file in _parts(folder, "base")[-1:]] + [(file, "i") for file in _parts(folder, "incr")]
    lines = [f"     file {file.name} seq {_number(file)} type {kind}" for file, kind in parts]
    return "\n".join([f"Write these lines, and nothing else, to {folder / _FILES / _MANIFEST}:", *lines])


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
