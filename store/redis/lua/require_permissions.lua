-- Goes before every script, with `wanted` set to the script's commands. Redis does not undo a script that is denied a
-- command half-way through, so a script that could be must not start.
--#include denied_commands
local denied = denied_commands(wanted, KEYS[1] or 'spades:probe')
if #KEYS > 1 and not redis.acl_check_cmd('EXISTS', unpack(KEYS)) then denied[#denied + 1] = 'some keys' end
if #denied > 0 then
    return redis.error_reply('NOPERM The Redis user has no permission for ' .. table.concat(denied, ', '))
end
