-- Functions that put a game into its app's index and take it out again. app_games.py describes the index.
-- The game's `app_record` hash lists its entries in the field `filing`, and has their time in `stamp`.

-- The game's entries and their stamp, or nothing if they are missing or damaged.
local function read_app_entries()
    local stored = redis.pcall('HMGET', app_record, 'filing', 'stamp')
    local readable, entries = pcall(cjson.decode, stored[1])
    if readable and type(entries) == 'table' and tonumber(stored[2] or '') then return entries, stored[2] end
end

-- Calls `act` with each member that the entries stand for. Only a game of an earlier release has `results`.
local function each_member(entries, stamp, act)
    for _, prefix in ipairs(entries.sections) do act(prefix .. stamp .. '.' .. id) end
    for prefix, counts in pairs(entries.results or {}) do act(prefix .. counts .. '.' .. id) end
end

local function remove_member(member) redis.call('ZREM', app_index, member) end

-- The stamp is the time of the save by Redis's own clock, in microseconds. A clock that was read before the save
-- could stamp it earlier than a listing that has already been served, and `updated_since` would then miss it.
-- A game that comes from a backup or from the archive is given its `stamp`, and so keeps its place.
local function index_for_app(changes)
    local old, old_stamp = read_app_entries()
    local clock = redis.call('TIME')
    local now = tonumber(changes.stamp or clock[1] * 1000000 + clock[2])
    local stamp = string.format('%016.0f', math.max(now, changes.updated * 1000, tonumber(old_stamp or 0) + 1))
    local entries = cjson.decode(changes.app_entries)
    if old then each_member(old, old_stamp, remove_member) else redis.call('DEL', app_record) end
    each_member(entries, stamp, function(member) redis.call('ZADD', app_index, 0, member) end)
    redis.call('HSET', app_record, 'filing', changes.app_entries, 'stamp', stamp)
    if changes.app_data then redis.call('HSET', app_record, 'app', entries.app, 'data', changes.app_data) end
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
end
