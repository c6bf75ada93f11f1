-- Claims an idempotency key unless an earlier request has, and returns the first claim.
local claim, expiring = unpack(KEYS)
local fingerprint, salt, expires = unpack(ARGV)
if redis.call('EXISTS', claim) == 0 then
    redis.call('HSET', claim, 'fingerprint', fingerprint, 'salt', salt, 'done', '')
    redis.call('ZADD', expiring, expires, claim)
end
return redis.call('HMGET', claim, 'fingerprint', 'salt', 'done')
