-- Returns 0 if another writer has changed the game or its run since they were read, and -1 if the game is damaged.
--#include games/revision
if not stored_revision then return -1 end
if stored_revision ~= revision then return 0 end
if changes and changes.run then
    --#include games/runs
    if revision_of_run(changes.run[1]) ~= changes.run[2] - 1 then return 0 end
end

-- The log must be the one that the snapshot was made from: as long, with a setup first, and ending at the same time.
length = tonumber(length)
if redis.pcall('LLEN', log) ~= length then return -1 end
if length > 0 and not string.match(redis.call('LINDEX', log, 0), '^%s*{') then return -1 end
if length > 1 then
    local time = string.match(redis.call('LINDEX', log, -1), '^([0-9a-z]+)[A-Z]')
    if not time or tonumber(time, 36) ~= tonumber(last_time) then return -1 end
end
