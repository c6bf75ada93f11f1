-- Appends to a game's log and replaces its snapshot, with its indexes and its webhook, in one atomic step.
-- Returns 1 if it saved, 0 if another writer was first, and -1 if the stored game is damaged.
--#include games/common
local revision, length, last_time, new_snapshot, due_at, updated, changes = unpack(ARGV, 3, 9)
local first_entry = 10

--#include games/revision
if not stored_revision then return -1 end
if stored_revision ~= revision then return 0 end

-- The log must be the one that the snapshot was made from: as long, with a setup first, and ending at the same time.
length = tonumber(length)
if redis.pcall('LLEN', log) ~= length then return -1 end
if length > 0 and not string.match(redis.call('LINDEX', log, 0), '^%s*{') then return -1 end
if length > 1 then
    local time = string.match(redis.call('LINDEX', log, -1), '^([0-9a-z]+)[A-Z]')
    if not time or tonumber(time, 36) ~= tonumber(last_time) then return -1 end
end

changes = changes ~= '' and cjson.decode(changes)
redis.call('PUBLISH', channel, changes and changes.rewritten and END_STREAMS or '')
redis.call('SET', snapshot, new_snapshot)
--#include games/append
if not changes then return 1 end -- most moves end here

--#include games/indexes
for seq, entry in pairs(changes.rewritten or {}) do redis.call('LSET', log, seq, entry) end
update_indexes(changes)
return 1
