-- Claims an idempotency key unless an earlier request has, and returns the first claim.
local claim = KEYS[1]
local fingerprint, salt, kept_seconds = unpack(ARGV)
if redis.call('EXISTS', claim) == 0 then
    redis.call('HSET', claim, 'fingerprint', fingerprint, 'salt', salt, 'done', '')
    redis.call('EXPIRE', claim, kept_seconds)
end
return redis.call('HMGET', claim, 'fingerprint', 'salt', 'done')
