-- Removes all that Redis has of a game. Returns 1 if there was anything, here or in the archive.
-- `listing` is '' if the game cannot be read. `mark` is what the archiver is to do about it, or '' with no archive.
--#include games/common
--#include games/indexes
local app, listing, cutoff, revision, mark, found = unpack(ARGV, 3, 8)

-- With a `revision`, a game that has been saved since is spared.
if revision ~= '' then
    --#include games/revision
    if stored_revision ~= revision then return 0 end
end

-- With a `cutoff`, so is one that has had an event since then, or whose results have yet to be written.
local last_event = redis.call('ZSCORE', touched, id)
if cutoff ~= '' then
    if not last_event or tonumber(last_event) > tonumber(cutoff) then return 0 end
    if mark ~= '' and listing ~= '' and redis.call('ZSCORE', owed, id) then return 0 end
end
local in_redis = last_event or redis.call('EXISTS', log, snapshot, review, app_record) > 0
local existed = in_redis or (found == '1' and mark ~= '' and not redis.call('HGET', deleted, id))

redis.call('PUBLISH', channel, END_STREAMS)
redis.call('DEL', log, snapshot, review)
redis.call('ZREM', touched, id)
redis.call('ZREM', due, id)
unlist(listing)
if listing == '' or (in_redis and app ~= '' and not read_app_entries()) then
    unindex_for_app_by_scanning()
else
    unindex_for_app()
end
if app ~= '' then drop_webhooks(app) end
if existed and mark ~= '' then
    -- The time tells this deletion from an earlier one of the same id.
    local clock = redis.call('TIME')
    redis.call('HSET', deleted, id, mark .. ' ' .. table.concat(clock, '.'))
    redis.call('ZADD', owed, clock[1] .. '000', id)
elseif mark == '' then
    leave_run() -- with an archive, that waits until it has the run's latest record
end
return existed and 1 or 0
