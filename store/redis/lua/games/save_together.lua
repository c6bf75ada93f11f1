-- Saves several games of one bucket, or none of them. Returns what games/save does.
-- The keys and arguments are those of games/save, for one game after another. The last argument says how many of each
-- belong to each game.
local function check(KEYS, ARGV)
    --#include games/save_arguments
    --#include games/save_checks
    return 1
end

local function write(KEYS, ARGV)
    --#include games/save_arguments
    --#include games/save_writes
end

local saves, keys_taken, arguments_taken = {}, 0, 0
for index, counts in ipairs(cjson.decode(ARGV[#ARGV])) do
    saves[index] = {
        {unpack(KEYS, keys_taken + 1, keys_taken + counts[1])},
        {unpack(ARGV, arguments_taken + 1, arguments_taken + counts[2])},
    }
    keys_taken, arguments_taken = keys_taken + counts[1], arguments_taken + counts[2]
    local verdict = check(unpack(saves[index]))
    if verdict ~= 1 then return verdict end
end
for _, save in ipairs(saves) do write(unpack(save)) end
return 1
