-- Returns how long ago the last outage ended and how long it was, in milliseconds. A worker also records a beat.
-- An outage is a gap of at least `shortest` between beats. If the beats have stopped, the outage ends now.
local pulse = KEYS[1]
local shortest, between_beats, beating = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3] == '1'
local time = redis.call('TIME') -- Redis's own clock, since the workers' clocks may differ
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local last, ended, length = unpack(redis.call('HMGET', pulse, 'last', 'ended', 'length'))
local gap = last and now - last or 0
if gap >= shortest then ended, length = now, gap end
if beating and (not last or math.abs(gap) >= between_beats) then
    redis.call('HSET', pulse, 'last', now, 'ended', ended or 0, 'length', length or 0)
end
return {now - (ended or 0), tonumber(length or 0)}
