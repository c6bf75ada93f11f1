-- Functions on the record that a run of rematches shares. All the games of a run are in one bucket.
-- The bucket's hash `runs` has the fields `record:<run>`, `count:<run>` for how many of the run's games are in Redis,
-- and `game:<id>` for the run that each of those games is in.
local runs = KEYS[15]

-- 0 if there is no record, or if it is damaged.
local function revision_of_run(run)
    return tonumber(string.match(redis.call('HGET', runs, 'record:' .. run) or '', '^{"revision":(%d+)')) or 0
end

local function leave_run()
    local run = redis.call('HGET', runs, 'game:' .. id)
    if not run then return end
    redis.call('HDEL', runs, 'game:' .. id)
    if redis.call('HINCRBY', runs, 'count:' .. run, -1) <= 0 then
        redis.call('HDEL', runs, 'count:' .. run, 'record:' .. run)
    end
end

-- An older record never replaces a newer one, since that would bring revoked tokens back.
local function join_run(run, revision, record)
    if redis.call('HGET', runs, 'game:' .. id) ~= run then
        leave_run()
        redis.call('HSET', runs, 'game:' .. id, run)
        redis.call('HINCRBY', runs, 'count:' .. run, 1)
    end
    if revision > revision_of_run(run) then redis.call('HSET', runs, 'record:' .. run, record) end
end
