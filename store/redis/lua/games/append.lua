-- Appends the arguments from `first_entry` on to the log, and notes when the game is due and when it last changed.
-- Lua can unpack only so many values at once.
for first = first_entry, #ARGV, 1000 do redis.call('RPUSH', log, unpack(ARGV, first, math.min(first + 999, #ARGV))) end
if due_at == '' then redis.call('ZREM', due, id) else redis.call('ZADD', due, due_at, id) end
redis.call('ZADD', touched, updated, id)
