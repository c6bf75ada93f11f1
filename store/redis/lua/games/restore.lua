-- Stores a whole game in place of whatever has its id, and indexes it afresh.
-- Returns 0, and changes nothing, unless the stored snapshot is the expected one, or none is stored and none expected.
--#include games/common
--#include games/indexes
local is_expected, expected, new_snapshot, due_at, updated, changes = unpack(ARGV, 3, 8)
local first_entry = 9

local stored = redis.pcall('GET', snapshot)
if type(stored) == 'table' then stored = false end -- a key of the wrong type counts as missing
if stored ~= (is_expected == '1' and expected) then return 0 end

local replacing = redis.call('EXISTS', log, snapshot, app_record) > 0 or redis.call('ZSCORE', touched, id)
local same_setup = redis.pcall('LINDEX', log, 0) == ARGV[first_entry]
redis.call('PUBLISH', channel, END_STREAMS)
redis.call('SET', snapshot, new_snapshot)
redis.call('DEL', log)
--#include games/append

changes = cjson.decode(changes)
if replacing and not same_setup then unlist('') end
if replacing and (changes.app_entries or not same_setup) then unindex_for_app_by_scanning() end
if not replacing then changes.stamp = 0 end -- a game from a backup is listed by its last event
update_indexes(changes)
return 1
