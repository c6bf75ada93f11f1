-- Functions that put a game into its app's index and take it out again. app_games.py describes the index.
-- The game's `app_record` hash lists its entries in the field `filing`, and has their time in `stamp`.

-- The game's entries and their stamp, or nothing if they are missing or damaged.
local function read_app_entries()
    local stored = redis.pcall('HMGET', app_record, 'filing', 'stamp')
    local readable, entries = pcall(cjson.decode, stored[1])
    if readable and type(entries) == 'table' and tonumber(stored[2] or '') then return entries, stored[2] end
end

-- Calls `act` with each member that the entries stand for, and drops the cached sums that they are part of.
local function each_member(entries, stamp, act)
    for _, prefix in ipairs(entries.sections) do act(prefix .. stamp .. '.' .. id) end
    for prefix, counts in pairs(entries.results) do
        act(prefix .. counts .. '.' .. id)
        redis.call('HDEL', app_totals, prefix)
    end
end

local function remove_member(member) redis.call('ZREM', app_index, member) end

-- The stamp is the time of the save by Redis's own clock, in microseconds. A clock that was read before the save
-- could stamp it earlier than a listing that has already been served, and `updated_since` would then miss it.
-- A game that is restored from a backup keeps the time of its last event.
local function index_for_app(entries_json, app_data, updated, restored)
    local old, old_stamp = read_app_entries()
    local clock = redis.call('TIME')
    local now = restored and 0 or clock[1] * 1000000 + clock[2]
    local stamp = string.format('%016.0f', math.max(now, updated * 1000, tonumber(old_stamp or 0) + 1))
    local entries = cjson.decode(entries_json)
    if old then each_member(old, old_stamp, remove_member) else redis.call('DEL', app_record) end
    each_member(entries, stamp, function(member) redis.call('ZADD', app_index, 0, member) end)
    redis.call('HSET', app_record, 'filing', entries_json, 'stamp', stamp)
    if app_data then redis.call('HSET', app_record, 'app', entries.app, 'data', app_data) end
end

local function unindex_for_app()
    local entries, stamp = read_app_entries()
    if entries then each_member(entries, stamp, remove_member) end
    redis.call('DEL', app_record)
end

-- For a damaged game, whose own list of its entries may be wrong.
local function unindex_for_app_by_scanning()
    unindex_for_app()
    remove_matching(app_index, '*.' .. id)
    redis.call('DEL', app_totals)
end
