-- Sets `stored_revision` from the head of the snapshot: '0' if there is none, and nil if it is damaged.
local head = redis.call('GETRANGE', snapshot, 0, 23)
local stored_revision = head == '' and '0' or string.match(head, '^%[(%d+),')
