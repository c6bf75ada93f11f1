-- Deletes each key after the first, if the first, a sorted set of expiry times, still says that its time has come.
local expiring, now = KEYS[1], tonumber(ARGV[1])
for index = 2, #KEYS do
    local expires = redis.call('ZSCORE', expiring, KEYS[index])
    if expires and tonumber(expires) <= now then
        redis.call('DEL', KEYS[index])
        redis.call('ZREM', expiring, KEYS[index])
    end
end
