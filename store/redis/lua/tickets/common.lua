-- What every ticket script shares. store/redis/tickets.py describes the keys.
local tickets, due, tables, lines, players, partners, counts = unpack(KEYS)
local now = tonumber(ARGV[1])
local KEPT_MS = 24 * 3600 * 1000 -- after a ticket stops waiting; as long as its Idempotency-Key lasts

local function load(id)
    local stored = id and redis.call('HGET', tickets, id)
    return stored and cjson.decode(stored)
end

local function save(ticket)
    redis.call('HSET', tickets, ticket.id, cjson.encode(ticket))
end

local function waiting_ticket_of(player)
    return player and load(redis.call('HGET', players, player))
end

-- The waiting ticket that names this one's player back, in the same line.
local function partner_of(ticket)
    local other = waiting_ticket_of(ticket.partner)
    return other and other.partner == ticket.player and other.line == ticket.line and other
end

local function place_in_line(ticket)
    return ticket.line .. ':' .. ticket.id
end

local function partner_entry(ticket)
    return ticket.partner .. '\n' .. ticket.id
end

local function mark_for_pairing(line)
    redis.call('ZADD', due, now, 'line:' .. line)
end

-- Drops all that only a waiting ticket needs, which includes the player's id and name.
-- ZREM comes first because a full Redis lets a script finish once it has written.
local function stop_waiting(ticket, status)
    redis.call('ZREM', lines, place_in_line(ticket))
    local partner = partner_of(ticket)
    if partner then redis.call('ZREM', lines, place_in_line(partner)) end
    if ticket.player then redis.call('HDEL', players, ticket.player) end
    if ticket.partner then redis.call('ZREM', partners, partner_entry(ticket)) end
    for _, quota in ipairs(ticket.quotas) do
        if redis.call('HINCRBY', counts, quota, -1) <= 0 then redis.call('HDEL', counts, quota) end
    end
    redis.call('ZADD', due, now + KEPT_MS, 'ticket:' .. ticket.id)
    return {id = ticket.id, status = status, token = ticket.token, app = ticket.app, channel = ticket.channel}
end

-- Ends a ticket with no seat. Others may have been waiting for it, so their line is paired again.
local function withdraw(ticket, status)
    local ended = stop_waiting(ticket, status)
    save(ended)
    mark_for_pairing(ticket.line)
    redis.call('PUBLISH', ticket.channel, '')
    return ended
end

local function is_overdue(id)
    return tonumber(redis.call('ZSCORE', due, 'ticket:' .. id) or 0) <= now
end

-- The ticket as it now stands, which is expired if its time has passed.
local function current(id)
    local ticket = load(id)
    if ticket and ticket.status == 'waiting' and is_overdue(id) then return withdraw(ticket, 'expired') end
    return ticket
end
