-- Notes that an app is using a pool. Returns 0, and notes nothing, if that would be one pool too many.
-- KEYS: the app's pools, by when each was last used.
local pools = KEYS[1]
local pool, now, unused_before, most = unpack(ARGV)
if not redis.call('ZSCORE', pools, pool) then
    redis.call('ZREMRANGEBYSCORE', pools, '-inf', unused_before)
    if redis.call('ZCARD', pools) >= tonumber(most) then return 0 end
end
redis.call('ZADD', pools, now, pool)
return 1
