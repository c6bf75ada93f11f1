-- Returns a game's digest, snapshot, log, stamp and mark of deletion, then the fields of its review.
--#include games/common
--#include games/indexes
--#include archive/content
return {digest, unpack(content)}
