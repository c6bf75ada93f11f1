-- The keys and arguments that every script which changes a game starts with. See game_keys.py.
--
-- Each of those scripts publishes before it writes, so a Redis user who may not publish has changed nothing. No
-- reader can get in before the script ends. SET is the first write, so a full or read-only Redis refuses it all.
local log, snapshot, due, touched = unpack(KEYS, 1, 4)
local id, channel = ARGV[1], ARGV[2]
local END_STREAMS = 'end' -- as in keys.py
