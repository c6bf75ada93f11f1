-- Marks a claim as done. One that has expired is not made again, since it would then never expire.
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], 'done', '1') end
