-- Returns the names of the commands in ARGV that this user may not send. It runs none of them.
-- Redis 6 cannot say, and its users have every channel unless they are told otherwise.
local denied = {}
for _, command in ipairs(redis.acl_check_cmd and ARGV or {}) do
    local words = {}
    for word in string.gmatch(command, '%S+') do words[#words + 1] = word end
    if not redis.acl_check_cmd(unpack(words)) then denied[#denied + 1] = words[1] end
end
return denied
