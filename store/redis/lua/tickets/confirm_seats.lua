-- Marks tickets as matched, now that their game exists. ARGV: now, the game's id, then the tickets' ids.
--#include tickets/common
if redis.call('HDEL', tables, ARGV[2]) == 0 then return end
redis.call('ZREM', due, 'table:' .. ARGV[2])
for index = 3, #ARGV do
    local ticket = load(ARGV[index])
    if ticket then
        ticket.status = 'matched'
        save(ticket)
        redis.call('PUBLISH', ticket.channel, '')
    end
end
