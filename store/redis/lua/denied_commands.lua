-- Returns the names of the commands that this Redis user may not send, and runs none of them.
-- `wanted` maps each name to a number of arguments that the command takes. `key` stands for every argument.
local function denied_commands(wanted, key)
    local channel = 'spades:game:probe'
    local denied, keys, channels = {}, {key, key, key, key}, {channel, channel, channel}
    for name, count in pairs(wanted) do
        local words = (name == 'PUBLISH' or name == 'SUBSCRIBE') and channels or keys
        if not redis.acl_check_cmd(name, unpack(words, 1, count)) then denied[#denied + 1] = name end
    end
    return denied
end
