-- Keeps a waiting ticket alive. Returns the ticket, and when its line is next to be paired.
-- ARGV: now, the ticket's id, the time until which it must not expire.
--#include tickets/common
local ticket = current(ARGV[2])
if not ticket then return {false, false} end
if ticket.status ~= 'waiting' then return {cjson.encode(ticket), false} end
redis.call('ZADD', due, 'GT', ARGV[3], 'ticket:' .. ticket.id)
return {cjson.encode(ticket), redis.call('ZSCORE', due, 'line:' .. ticket.line)}
