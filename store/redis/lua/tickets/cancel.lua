-- Cancels a ticket if it is still waiting, and returns it. ARGV: now, the ticket's id.
--#include tickets/common
local ticket = current(ARGV[2])
if ticket and ticket.status == 'waiting' then ticket = withdraw(ticket, 'cancelled') end
return ticket and cjson.encode(ticket)
