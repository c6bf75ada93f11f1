-- Returns a game's digest, snapshot, log, stamp, mark of deletion, run and run's record, then the fields of its review.
--#include games/common
--#include games/indexes
--#include archive/content
return {digest, unpack(content)}
