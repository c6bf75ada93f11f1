-- Cancels a player's waiting ticket, and any that name them as partner. ARGV: now, the player.
--#include tickets/common
local player = ARGV[2]
local own = waiting_ticket_of(player)
if own then withdraw(own, 'cancelled') end
-- The range holds every entry that starts with the player and \n, since \v is the character after \n.
for _, entry in ipairs(redis.call('ZRANGEBYLEX', partners, '[' .. player .. '\n', '(' .. player .. '\v')) do
    withdraw(load(string.sub(entry, #player + 2)), 'cancelled')
end
