-- Sets when a line is next to be paired, unless a ticket has come or gone since it was taken.
-- ARGV: now, the line, the time that take_line put it off until, the new time or '' for never.
--#include tickets/common
local entry = 'line:' .. ARGV[2]
if tonumber(redis.call('ZSCORE', due, entry) or 0) ~= tonumber(ARGV[3]) then return end
if ARGV[4] == '' then redis.call('ZREM', due, entry) else redis.call('ZADD', due, ARGV[4], entry) end
