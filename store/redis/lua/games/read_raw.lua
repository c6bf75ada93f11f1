-- Reads a game's keys at one moment, whatever state they are in. A key of the wrong type reads as a missing one.
-- Returns how many of the snapshot and the log exist, the snapshot, the log, and whether the game is scheduled.
local snapshot_key, log_key, due = unpack(KEYS)
local snapshot, log = redis.pcall('GET', snapshot_key), redis.pcall('LRANGE', log_key, 0, -1)
local scheduled = type(redis.pcall('ZSCORE', due, ARGV[1])) == 'string'
local found = redis.call('EXISTS', snapshot_key, log_key)
return {found, type(snapshot) == 'string' and snapshot, log.err and {} or log, scheduled}
