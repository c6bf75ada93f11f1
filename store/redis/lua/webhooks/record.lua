-- Functions for the scripts that change a game. outbox.py describes the keys.
--#include webhooks/first_due

-- `room` is the most that may wait. To make room, those due last are dropped and counted.
local function record_webhook(app, webhook, at, room)
    local excess = redis.call('ZCARD', outbox) + 1 - room
    if excess > 0 then
        redis.call('ZREMRANGEBYRANK', outbox, -excess, -1)
        redis.call('HINCRBY', dropped, app, excess)
    end
    redis.call('ZADD', outbox, at, webhook)
    note_first_due(app)
end

-- Drops the webhooks of the game `id`. Each is a JSON array that starts with that id.
local function drop_webhooks(app)
    remove_matching(outbox, '?"' .. id .. '",*')
    note_first_due(app)
end
