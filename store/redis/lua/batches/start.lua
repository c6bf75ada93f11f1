-- Queues a new batch, or the missing parts of one that has failed. Any other batch is left alone.
--#include batches/common
local request, part_count, caller = unpack(ARGV, 4)

local game = KEYS[4] -- a review's. If the game has just gone, nothing would ever delete the review
if game and redis.call('EXISTS', game) == 0 then return end

if not status then
    redis.call('HSET', batch, 'request', request, 'parts', part_count, 'taken', 0, 'done', 0)
elseif status == 'failed' then
    for part in pairs(leases) do leases[part] = {0, 0} end
else
    return
end
save('queued')
redis.call('HSET', batch, 'caller', caller)
redis.call('SADD', unfinished, id)
