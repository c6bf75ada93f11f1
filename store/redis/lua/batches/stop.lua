-- Ends a batch with the given status, unless it has ended already.
--#include batches/common
if live then close(ARGV[4]) end
