-- Adds to a count whose window began with its first request. Returns the total and the milliseconds left.
local counter, amount, window_seconds = KEYS[1], ARGV[1], ARGV[2]
local total = redis.call('INCRBY', counter, amount)
if redis.call('PTTL', counter) < 0 then redis.call('EXPIRE', counter, window_seconds) end
return {total, redis.call('PTTL', counter)}
