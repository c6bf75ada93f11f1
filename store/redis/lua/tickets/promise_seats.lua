-- The step that decides a match: it gives each ticket its seat, if all of them are still waiting. Returns 1 if it did.
-- ARGV: now, the game's id, its plan, when a worker should take over, then a ticket's id and its seat for each person.
--#include tickets/common
local game_id, waiting = ARGV[2], {}
for index = 5, #ARGV, 2 do
    local ticket = current(ARGV[index])
    if not ticket or ticket.status ~= 'waiting' then return 0 end
    waiting[tonumber(ARGV[index + 1])] = ticket
end

redis.call('HSET', tables, game_id, ARGV[3])
redis.call('ZADD', due, ARGV[4], 'table:' .. game_id)
for seat, ticket in pairs(waiting) do
    local promised = stop_waiting(ticket, 'promised')
    promised.game_id, promised.seat = game_id, seat
    save(promised)
end
return 1
