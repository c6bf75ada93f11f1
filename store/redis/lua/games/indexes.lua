-- Functions that keep a bucket's indexes in step with one game.
local app_record, app_index, outbox, outbox_apps, dropped, review, active = unpack(KEYS, 5, 11)
local owed, deleted, last_departure = unpack(KEYS, 12, 14) -- handover.py describes these
local FIRST_LISTING = 16 -- the remaining keys are the public listings

-- For members whose exact text is not known. It reads the whole set.
local function remove_matching(key, pattern)
    local cursor = '0'
    repeat
        local page = redis.call('ZSCAN', key, cursor, 'MATCH', pattern, 'COUNT', 1000)
        for index = 1, #page[2], 2 do redis.call('ZREM', key, page[2][index]) end
        cursor = page[1]
    until cursor == '0'
end

--#include apps/index
--#include games/runs
--#include webhooks/record

-- `listing` is the game's member in the public listings, or '' if that is not known.
local function unlist(listing)
    redis.call('SREM', active, id)
    for index = FIRST_LISTING, #KEYS do
        if listing == '' then remove_matching(KEYS[index], '*.' .. id) else redis.call('ZREM', KEYS[index], listing) end
    end
end

-- `changes` has a field only for each index that is to change.
local function update_indexes(changes)
    if changes.listing then
        unlist(changes.listing)
        if changes.active then redis.call('SADD', active, id) end
        for _, offset in ipairs(changes.listed_in) do
            redis.call('ZADD', KEYS[FIRST_LISTING + offset], 0, changes.listing)
        end
    end
    if changes.app_entries then index_for_app(changes) end
    if changes.run then join_run(unpack(changes.run)) end
    if changes.owed then redis.call('ZADD', owed, changes.owed, id) end
    if changes.webhook then record_webhook(unpack(changes.webhook)) end
end
