-- Reads all that the archive keeps of a game, and takes its digest. A revision would not do in place of the digest,
-- since a failover or a restore can give the same revision to different content.
local run = redis.call('HGET', runs, 'game:' .. id) or ''
local content = {
    redis.call('GET', snapshot) or '',
    table.concat(redis.call('LRANGE', log, 0, -1), '\n'),
    redis.call('HGET', app_record, 'stamp') or '',
    redis.call('HGET', deleted, id) or '',
    run,
    redis.call('HGET', runs, 'record:' .. run) or '',
}
for _, text in ipairs(redis.call('HGETALL', review)) do table.insert(content, text) end
local digest = redis.sha1hex(table.concat(content, '\n'))
