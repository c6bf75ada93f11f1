-- Returns the names of the commands that this Redis user may not send, and runs none of them.
-- `wanted` maps each name to a number of arguments that the command takes. `key` stands for every argument.
local function denied_commands(wanted, key)
    local denied = {}
    for name, count in pairs(wanted) do
        local word = (name == 'PUBLISH' or name == 'SUBSCRIBE') and 'spades:game:probe' or key
        if not redis.acl_check_cmd(name, unpack({word, word, word, word}, 1, count)) then denied[#denied + 1] = name end
    end
    return denied
end
