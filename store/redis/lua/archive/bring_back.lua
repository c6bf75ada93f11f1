-- Puts an archived game back into Redis exactly as it left. Returns 1 unless the copy may be out of date.
-- It may be if any game has left this bucket since the caller read `departure`, which it did before reading the copy.
--#include games/common
--#include games/indexes
local departure, new_snapshot, updated, changes, review_length = unpack(ARGV, 3, 7)
local first_entry, due_at = 8 + review_length, ''

if redis.call('EXISTS', log, snapshot) > 0 or redis.call('HGET', deleted, id) then return 1 end
if (redis.call('GET', last_departure) or '') ~= departure then return 0 end

redis.call('SET', snapshot, new_snapshot)
--#include games/append
if redis.call('EXISTS', review) == 0 then -- one that is here already was stored since the game left
    for index = 8, first_entry - 1, 2 do redis.call('HSET', review, ARGV[index], ARGV[index + 1]) end
end
update_indexes(cjson.decode(changes))
return 1
