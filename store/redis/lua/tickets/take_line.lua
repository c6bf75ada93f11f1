-- Returns the requests of a line's tickets if the line is due, and puts it off while the caller pairs them.
-- ARGV: now, the line, the time to put it off until.
--#include tickets/common
local line = ARGV[2]
local due_at = redis.call('ZSCORE', due, 'line:' .. line)
if not due_at or tonumber(due_at) > now then return false end
local requests = {}
for _, place in ipairs(redis.call('ZRANGEBYLEX', lines, '[' .. line .. ':', '(' .. line .. ';')) do
    local ticket = current(string.sub(place, #line + 2))
    if ticket and ticket.status == 'waiting' then requests[#requests + 1] = ticket.request end
end
redis.call('ZADD', due, ARGV[3], 'line:' .. line)
return requests
