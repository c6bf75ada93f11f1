-- Stores a part's first result. The last part finishes the batch.
--#include batches/common
local part, result = unpack(ARGV, 4)

if not live or not leases[part] then return end
redis.call('HSET', batch, 'part:' .. part, result)
redis.call('HDEL', batch, 'paused:' .. part)
leases[part] = nil
if redis.call('HINCRBY', batch, 'done', 1) == tonumber(parts) then close('finished') else save(status) end
