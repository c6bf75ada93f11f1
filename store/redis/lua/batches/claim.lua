-- Leases a part whose lease has ended, or else the next new one. Returns the part and the batch's request.
--#include batches/common
local max_attempts = tonumber(ARGV[4])

if not live then
    redis.call('SREM', unfinished, id)
    return
end
local part
for leased, lease in pairs(leases) do
    if lease[1] < now then part = leased end
end
if not part then
    part = redis.call('HGET', batch, 'taken')
    if part == parts then return end
    redis.call('HINCRBY', batch, 'taken', 1)
    leases[part] = {0, 0}
end
if leases[part][2] >= max_attempts then return close('failed') end
leases[part] = {lease_end, leases[part][2] + 1}
save('running')
return {part, redis.call('HGET', batch, 'request')}
