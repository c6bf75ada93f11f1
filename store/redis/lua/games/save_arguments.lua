-- The arguments of a save. saves.py builds them.
--#include games/common
local revision, length, last_time, new_snapshot, due_at, updated, changes = unpack(ARGV, 3, 9)
local first_entry = 10
changes = changes ~= '' and cjson.decode(changes)
