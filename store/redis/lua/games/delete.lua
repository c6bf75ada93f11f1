-- Removes all that is stored for a game. Returns 1 if there was anything.
-- With a `cutoff`, a game that has had an event since then is spared. `listing` is '' if the game cannot be read.
--#include games/common
--#include games/indexes
local app, listing, cutoff = unpack(ARGV, 3, 5)

local last_event = redis.call('ZSCORE', touched, id)
if cutoff ~= '' and (not last_event or tonumber(last_event) > tonumber(cutoff)) then return 0 end
local existed = last_event or redis.call('EXISTS', log, snapshot, review, app_record) > 0

redis.call('PUBLISH', channel, END_STREAMS)
redis.call('DEL', log, snapshot, review)
redis.call('ZREM', touched, id)
redis.call('ZREM', due, id)
unlist(listing)
if listing == '' or (app ~= '' and not read_app_entries()) then unindex_for_app_by_scanning() else unindex_for_app() end
if app ~= '' then drop_webhooks(app) end
return existed and 1 or 0
