-- Stores a finished batch in place of any other. After the request comes each part's result.
--#include batches/common
local request, first_result = ARGV[4], 5
local count = #ARGV - first_result + 1

redis.call('DEL', batch)
redis.call('HSET', batch, 'request', request, 'parts', count, 'taken', count, 'done', count)
for part = 0, count - 1 do redis.call('HSET', batch, 'part:' .. part, ARGV[first_result + part]) end
leases = {}
close('finished')
