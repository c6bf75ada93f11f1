-- Notes in `outbox_apps` when the first webhook of the app's `outbox` is due.
local function note_first_due(app)
    local first = redis.call('ZRANGE', outbox, 0, 0, 'WITHSCORES')[2]
    if first then redis.call('ZADD', outbox_apps, first, app) else redis.call('ZREM', outbox_apps, app) end
end
