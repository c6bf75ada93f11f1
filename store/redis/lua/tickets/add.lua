-- Stores a new ticket, and cancels its player's earlier one. Returns 0, or the number of the first quota that is full.
-- ARGV: now, the ticket, when it expires, then the size of each of its quotas.
--#include tickets/common
local ticket = cjson.decode(ARGV[2])
if load(ticket.id) then return 0 end
local earlier = waiting_ticket_of(ticket.player)
for number, quota in ipairs(earlier and {} or ticket.quotas) do
    if tonumber(redis.call('HGET', counts, quota) or 0) >= tonumber(ARGV[3 + number]) then return number end
end

save(ticket)
if earlier then withdraw(earlier, 'cancelled') end
if ticket.player then redis.call('HSET', players, ticket.player, ticket.id) end
if ticket.partner then redis.call('ZADD', partners, 0, partner_entry(ticket)) end
for _, quota in ipairs(ticket.quotas) do redis.call('HINCRBY', counts, quota, 1) end
redis.call('ZADD', due, ARGV[3], 'ticket:' .. ticket.id)

-- A ticket that names a partner joins the line only when the partner does.
local partner = partner_of(ticket)
if partner then redis.call('ZADD', lines, 0, place_in_line(partner)) end
if partner or not ticket.partner then
    redis.call('ZADD', lines, 0, place_in_line(ticket))
    mark_for_pairing(ticket.line)
end
return 0
