-- Changes when a game is due, if it is still at that revision. An empty `due_at` means never.
local due, snapshot = unpack(KEYS)
local id, revision, due_at = unpack(ARGV)
--#include games/revision
if stored_revision ~= revision then return end
if due_at == '' then redis.call('ZREM', due, id) else redis.call('ZADD', due, due_at, id) end
