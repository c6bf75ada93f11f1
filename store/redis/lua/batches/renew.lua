-- Extends a part's lease. Returns 0 once the part is no longer wanted.
--#include batches/common
local part = ARGV[4]

if not live or not leases[part] then return 0 end
leases[part][1] = lease_end
save(status)
return 1
