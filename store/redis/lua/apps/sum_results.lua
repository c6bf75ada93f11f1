-- Adds up the counts in one bucket's index entries that start with `prefix`, and returns the sums as JSON.
-- They are cached until one of the games changes. A full Redis cannot cache them, and still answers.
local index, totals = unpack(KEYS)
local prefix, sums = ARGV[1], {}
for _, member in ipairs(redis.call('ZRANGEBYLEX', index, '[' .. prefix, '(' .. prefix .. '~')) do
    for place, count in ipairs(cjson.decode(string.match(member, '%[.*%]'))) do
        sums[place] = (sums[place] or 0) + count
    end
end
if #sums == 0 then return '[]' end
redis.pcall('HSET', totals, prefix, cjson.encode(sums))
return cjson.encode(sums)
