-- Makes an epoch the owner of a room. Returns the room's list, empty if there is none.
-- KEYS[1]: a list of the owner's epoch followed by the log.
-- ARGV: epoch.
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('LSET', KEYS[1], 0, ARGV[1])
end
return redis.call('LRANGE', KEYS[1], 0, -1)
