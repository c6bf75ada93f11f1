-- Counts, or removes, one thing that a game has left behind: a member of the index `key`, or with no member the key
-- itself. Returns 0 if the game exists, if the thing has gone, or if it is a key that will expire by itself.
local log, snapshot, key = unpack(KEYS)
local removing, member = ARGV[1] == '1', ARGV[2]
if redis.call('EXISTS', log, snapshot) > 0 then return 0 end

local count = 0
if member == '' then
    if redis.call('PTTL', key) == -1 then count = redis.call(removing and 'DEL' or 'EXISTS', key) end
elseif redis.call('TYPE', key).ok == 'set' then
    count = redis.call(removing and 'SREM' or 'SISMEMBER', key, member)
elseif redis.call('ZSCORE', key, member) then
    count = removing and redis.call('ZREM', key, member) or 1
end
return count
