-- What every script on a batch starts with. batches.py describes the hash. A script's own arguments start at 4.
local batch, unfinished, expiring = unpack(KEYS)
local id, keep_seconds, lease_ms = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local status, parts, leases = unpack(redis.call('HMGET', batch, 'status', 'parts', 'leases'))
local live = status == 'queued' or status == 'running'
leases = cjson.decode(leases or '{}')
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local lease_end = now + lease_ms

local function save(new_status) redis.call('HSET', batch, 'status', new_status, 'leases', cjson.encode(leases)) end

local function close(new_status)
    save(new_status)
    redis.call('SREM', unfinished, id)
    redis.call('HDEL', batch, 'caller')
    for part in pairs(leases) do redis.call('HDEL', batch, 'paused:' .. part) end
    if keep_seconds > 0 then redis.call('ZADD', expiring, now + 1000 * keep_seconds, batch) end
end
