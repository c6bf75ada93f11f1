-- Removes a webhook, or with a `retry_at` sets its next try. One that has been deleted meanwhile stays deleted.
local outbox, outbox_apps = unpack(KEYS)
local app, webhook, retry_at = unpack(ARGV)
--#include webhooks/first_due

if redis.call('ZREM', outbox, webhook) == 1 and retry_at ~= '' then redis.call('ZADD', outbox, retry_at, webhook) end
note_first_due(app)
