-- The writes of a save whose checks have passed.
redis.call('PUBLISH', channel, changes and changes.rewritten and END_STREAMS or '')
redis.call('SET', snapshot, new_snapshot)
--#include games/append
if not changes then return 1 end -- most moves end here

--#include games/indexes
for seq, entry in pairs(changes.rewritten or {}) do redis.call('LSET', log, seq, entry) end
update_indexes(changes)
return 1
