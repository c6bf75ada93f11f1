-- Expires the waiting tickets whose time has passed, and deletes the others a day after they stopped waiting.
-- ARGV: now, then the tickets' ids.
--#include tickets/common
for index = 2, #ARGV do
    local id = ARGV[index]
    current(id)
    if is_overdue(id) then
        redis.call('HDEL', tickets, id)
        redis.call('ZREM', due, 'ticket:' .. id)
    end
end
