"""The Lua scripts that write a game. Each changes its log, snapshot, indexes and webhooks in one atomic step.

Every script publishes before it writes, so a user who may not publish has changed nothing. Readers cannot get in
before the script ends. SET is the first write of a save, so a full or read-only Redis refuses the whole of it.
"""

from store.redis.app_games import FILING_LUA, app_index_keys
from store.redis.keys import END_STREAMS, bucket_key, bucket_of, game_key
from store.redis.listings import LISTINGS
from store.redis.outbox import RECORDING_LUA, outbox_keys


def move_keys(game_id: str) -> list[str]:
    """All that most saves touch."""
    bucket = bucket_of(game_id)
    return [
        game_key(game_id, "log"),
        game_key(game_id, "now"),
        bucket_key(bucket, "due"),
        bucket_key(bucket, "touched"),
    ]


def app_move_keys(game_id: str, app: str | None) -> list[str]:
    return [*move_keys(game_id), *app_index_keys(game_id), *outbox_keys(bucket_of(game_id), app or "")]


def all_keys(game_id: str, app: str | None) -> list[str]:
    bucket = bucket_of(game_id)
    indexes = (bucket_key(bucket, name) for name in ("active", *LISTINGS))
    return [*app_move_keys(game_id, app), game_key(game_id, "review"), *indexes]


_MOVE_KEYS = """
local log, snapshot, due, touched = unpack(KEYS, 1, 4)
local id, channel = ARGV[1], ARGV[2]
"""

_INDEXES = f"""
local filed, app_index, app_totals, outbox, outbox_apps, dropped, review, active = unpack(KEYS, 5, 12)
local FIRST_LISTING = 13

-- For entries whose exact text is not known. It reads the whole set.
local function remove_matching(key, pattern)
    local cursor = '0'
    repeat
        local page = redis.call('ZSCAN', key, cursor, 'MATCH', pattern, 'COUNT', 1000)
        for index = 1, #page[2], 2 do redis.call('ZREM', key, page[2][index]) end
        cursor = page[1]
    until cursor == '0'
end
{FILING_LUA}
{RECORDING_LUA}
local function unlist(listing)
    redis.call('SREM', active, id)
    for index = FIRST_LISTING, #KEYS do
        if listing == '' then remove_matching(KEYS[index], '*.' .. id) else redis.call('ZREM', KEYS[index], listing) end
    end
end

local function update_indexes(changes)
    if changes.listing then
        unlist(changes.listing)
        if changes.active then redis.call('SADD', active, id) end
        for _, offset in ipairs(changes.listed_in) do
            redis.call('ZADD', KEYS[FIRST_LISTING + offset], 0, changes.listing)
        end
    end
    if changes.filing then file(changes.filing, changes.app_data, tonumber(changes.updated), changes.restored) end
    if changes.webhook then record_webhook(unpack(changes.webhook)) end
end
"""

_REVISION = """
local head = redis.call('GETRANGE', snapshot, 0, 23)
local stored_revision = head == '' and '0' or string.match(head, '^%[(%d+),')
"""

_APPEND = """
for first = first_entry, #ARGV, 1000 do redis.call('RPUSH', log, unpack(ARGV, first, math.min(first + 999, #ARGV))) end
if due_at == '' then redis.call('ZREM', due, id) else redis.call('ZADD', due, due_at, id) end
redis.call('ZADD', touched, updated, id)
"""

# Returns 1 if it saved, 0 if another writer was first, and -1 if the stored game is damaged.
SAVE = f"""{_MOVE_KEYS}
local revision, length, last_time, new_snapshot, due_at, updated, changes = unpack(ARGV, 3, 9)
local first_entry = 10
{_REVISION}
if not stored_revision then return -1 end
if stored_revision ~= revision then return 0 end
length = tonumber(length)
if redis.pcall('LLEN', log) ~= length then return -1 end
if length > 0 and not string.match(redis.call('LINDEX', log, 0), '^%s*{{') then return -1 end
if length > 1 then
    local time = string.match(redis.call('LINDEX', log, -1), '^([0-9a-z]+)[A-Z]')
    if not time or tonumber(time, 36) ~= tonumber(last_time) then return -1 end
end
changes = changes ~= '' and cjson.decode(changes)
redis.call('PUBLISH', channel, changes and changes.rewritten and '{END_STREAMS.decode()}' or '')
redis.call('SET', snapshot, new_snapshot)
{_APPEND}
if not changes then return 1 end
{_INDEXES}
for seq, entry in pairs(changes.rewritten or {{}}) do redis.call('LSET', log, seq, entry) end
update_indexes(changes)
return 1
"""

RESTORE = f"""{_MOVE_KEYS}{_INDEXES}
local is_expected, expected, new_snapshot, due_at, updated, changes = unpack(ARGV, 3, 8)
local first_entry = 9
local stored = redis.pcall('GET', snapshot)
if type(stored) == 'table' then stored = false end
if stored ~= (is_expected == '1' and expected) then return 0 end
local replacing = redis.call('EXISTS', log, snapshot, filed) > 0 or redis.call('ZSCORE', touched, id)
local same_setup = redis.pcall('LINDEX', log, 0) == ARGV[first_entry]
redis.call('PUBLISH', channel, '{END_STREAMS.decode()}')
redis.call('SET', snapshot, new_snapshot)
redis.call('DEL', log)
{_APPEND}
changes = cjson.decode(changes)
if replacing and not same_setup then unlist('') end
if replacing and (changes.filing or not same_setup) then unfile_thoroughly() end
changes.restored = not replacing
update_indexes(changes)
return 1
"""

# `cutoff` is empty, or else the game is spared if it has had an event since then.
DELETE = f"""{_MOVE_KEYS}{_INDEXES}
local app, listing, cutoff = unpack(ARGV, 3, 5)
local last_event = redis.call('ZSCORE', touched, id)
if cutoff ~= '' and (not last_event or tonumber(last_event) > tonumber(cutoff)) then return 0 end
local existed = last_event or redis.call('EXISTS', log, snapshot, review, filed) > 0
redis.call('PUBLISH', channel, '{END_STREAMS.decode()}')
redis.call('DEL', log, snapshot, review)
redis.call('ZREM', touched, id)
redis.call('ZREM', due, id)
unlist(listing)
if listing == '' or (app ~= '' and not read_filing()) then unfile_thoroughly() else unfile() end
if app ~= '' then drop_webhooks(app) end
return existed and 1 or 0
"""

RESCHEDULE = f"""
local due, snapshot = unpack(KEYS)
local id, revision, due_at = unpack(ARGV)
{_REVISION}
if stored_revision ~= revision then return end
if due_at == '' then redis.call('ZREM', due, id) else redis.call('ZADD', due, due_at, id) end
"""
