-- Replaces a snapshot in an old format by the same game in today's, unless it has changed since it was read.
local snapshot, old, new = KEYS[1], ARGV[1], ARGV[2]
if redis.call('GET', snapshot) == old then redis.call('SET', snapshot, new) end
