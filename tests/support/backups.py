"""Imports one game of an export, with none of the archiving that `spades import` does around it."""

from services.replays.backup import import_parsed_game
from services.replays.export_lines import parse_line


def import_game(services, line, *, replace=False):
    return import_parsed_game(services, parse_line(line), replace=replace)
