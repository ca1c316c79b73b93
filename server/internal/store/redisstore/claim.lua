-- Passes a room from one lease to the next. Safe to run twice.
-- Returns the room's list: empty if there is none, and only its head if another holds it.
-- KEYS[1]: a list of the lease followed by the log.
-- ARGV: the lease held, the next lease.
local lease = redis.call('LINDEX', KEYS[1], 0)
if lease ~= ARGV[1] and lease ~= ARGV[2] then
  return redis.call('LRANGE', KEYS[1], 0, 0)
end
redis.call('LSET', KEYS[1], 0, ARGV[2])
return redis.call('LRANGE', KEYS[1], 0, -1)
