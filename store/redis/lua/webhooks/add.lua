-- Records a webhook that no save of a game causes. Recording the same one again changes nothing while it waits.
local outbox, outbox_apps, dropped = unpack(KEYS)
--#include webhooks/record

record_webhook(ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]))
