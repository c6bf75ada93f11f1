-- Returns the app's webhook that has been due for longest, and puts it off until `retry_at`.
local outbox, outbox_apps = unpack(KEYS)
local app, now, retry_at = unpack(ARGV)
--#include webhooks/first_due

local webhook = redis.call('ZRANGEBYSCORE', outbox, '-inf', now, 'LIMIT', 0, 1)[1]
-- ZREM comes first because a full Redis lets a script finish once it has written, and delivering frees memory.
redis.call('ZREM', outbox_apps, app)
if webhook then redis.call('ZADD', outbox, retry_at, webhook) end
note_first_due(app)
return webhook
