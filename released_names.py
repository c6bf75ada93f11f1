"""Keeps the module paths and public names of earlier releases importable. Each package's `__init__` loads it."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType

# A whole module is `old.path`. One name is `module:name`, under the module's present path if that moved too.
MOVED = {
    "api.access": "api.framework.gate",
    "api.context": "api.framework.context",
    "api.cors": "api.framework.cors",
    "api.edge": "api.framework.edge",
    "api.json_schema": "api.framework.json_schema",
    "api.openapi": "api.framework.openapi",
    "api.problems": "api.framework.problems",
    "api.reading": "api.framework.reading",
    "api.routing": "api.framework.routing",
    "services.access": "services.hosting.tokens",
    "services.audit": "services.replays.audit",
    "services.backup": "services.replays.backup",
    "services.batches": "services.analysis.batches",
    "services.drafts": "services.hosting.drafts",
    "services.feed": "services.hosting.feed",
    "services.games": "services.hosting.tables",
    "services.health": "services.runtime.health",
    "services.logs": "services.runtime.logs",
    "services.metrics": "services.runtime.metrics",
    "services.moves": "services.hosting.moves",
    "services.rates": "services.runtime.rates",
    "services.replay_import": "services.replays.importing",
    "services.replay_text": "schemas.replay_text",
    "services.reviews": "services.analysis.reviews",
    "services.seating": "services.hosting.seating",
    "services.setting_values": "services.runtime.setting_values",
    "services.settings": "services.runtime.settings",
    "services.simulations": "services.analysis.simulations",
    "services.thinking": "services.analysis.thinking",
    "services.turns": "services.hosting.turns",
    "services.views": "schemas.views",
    "services.wiring": "services.runtime.wiring",
    "store.game": "engine.hosted.game",
    "store.records": "engine.hosted.records",
    "api.analysis:get_review": "api.reviews:get_review",
    "api.analysis:start_review": "api.reviews:start_review",
    "api.games:start_rematch": "api.game_endings:start_rematch",
    "engine.hosted.game:consequences": "engine.hosted.hands:consequences",
    "engine.hosted.game:now": "engine.hosted.clock:now",
    "engine.hosted.records:Seat": "engine.hosted.records:Occupant",
    "engine.reducer:check_bid": "engine.bidding:check_bid",
    "schemas.games:NewGameRequest": "schemas.new_games:NewGameRequest",
    "schemas.games:Status": "engine.hosted.records:Status",
    "schemas.replays:ReplayInput": "schemas.replays:ReplayFields",
    "schemas.stateless:ScoreRequest": "schemas.score_sheets:ScoreRequest",
    "schemas.stateless:ScoreSheetAnswer": "schemas.score_sheets:ScoreSheetAnswer",
    "schemas.words:Bid": "schemas.words:BidNumber",
    "services.errors:StorageUnavailable": "services.errors:ServiceUnavailable",
    "services.hosting.seating:renew_invites": "services.hosting.invites:renew_invites",
    "services.hosting.tables:rematch": "services.hosting.rematches:rematch",
    "services.replays:FinishedHand": "engine.hosted.finished:FinishedHand",
    "services.replays:Mark": "engine.hosted.finished:Mark",
    "services.replays:finished_hands": "services.replays.reading:finished_hands",
    "services.replays:hands_in": "engine.hosted.finished:hands_in",
    "services.replays:replay_json": "schemas.replays:replay_json",
    "services.replays:replay_step": "services.replays.reading:replay_step",
    "store.codec:Summary": "engine.hosted.shorthand:Summary",
    "store.codec:decode_cards": "engine.hosted.shorthand:decode_cards",
    "store.codec:decode_summary": "engine.hosted.shorthand:decode_summary",
    "store.codec:encode_cards": "engine.hosted.shorthand:encode_cards",
    "store.codec:encode_summary": "engine.hosted.shorthand:encode_summary",
    "workers.worker:HintWorker": "workers.worker:LeanWorker",
}

_MODULES_THAT_LOST_NAMES = {old.partition(":")[0] for old in MOVED if ":" in old}


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MOVED:
            present = find_spec(MOVED[name])
            assert present and present.origin
            return ModuleSpec(name, _MovedModule(name, present.origin), origin=present.origin)
        spec = PathFinder.find_spec(name, path) if name in _MODULES_THAT_LOST_NAMES else None
        if spec and spec.origin:
            spec.loader = _ModuleWithOldNames(name, spec.origin)
        return spec


class _MovedModule(SourceFileLoader):
    """Both paths give the one module. As a file loader, it also serves `python -m old.path`."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(MOVED[self.name])


class _ModuleWithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = self._old_name

    def _old_name(self, name: str) -> object:
        if present := MOVED.get(f"{self.name}:{name}"):
            return resolve_name(present)
        raise AttributeError(f"module {self.name!r} has no attribute {name!r}")


sys.meta_path.insert(0, _Finder())
