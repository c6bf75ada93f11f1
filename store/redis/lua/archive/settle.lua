-- Notes that the archive has a game as it was when `written` was its digest. With `listing`, the game also leaves
-- Redis, unless a worker has something to do for it. Returns 1 if it left.
--#include games/common
--#include games/indexes
--#include archive/content
local written, listing = ARGV[3], ARGV[4]
if digest ~= written then return 0 end

local function note_departure() redis.call('SET', last_departure, table.concat(redis.call('TIME'), '.')) end

if redis.call('HDEL', deleted, id) == 1 then
    note_departure()
    if content[1] ~= '' then return 0 end -- it was imported again after its deletion, and that is still owed
    leave_run()
end
redis.call('ZREM', owed, id)

local review_status = redis.call('HGET', review, 'status')
if not listing or redis.call('ZSCORE', due, id) or review_status == 'queued' or review_status == 'running' then
    return 0
end
redis.call('DEL', log, snapshot, review)
redis.call('ZREM', touched, id)
unlist(listing)
unindex_for_app()
leave_run()
note_departure()
return 1
