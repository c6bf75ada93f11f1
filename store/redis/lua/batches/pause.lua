-- Ends a part's lease, and keeps its progress for the next worker.
--#include batches/common
local part, progress = unpack(ARGV, 4)

if not live or not leases[part] then return end
redis.call('HSET', batch, 'paused:' .. part, progress)
leases[part] = {0, 0}
save(status)
