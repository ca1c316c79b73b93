-- Sets a member's score, then drops the lowest members over the limit.
-- KEYS[1]: a sorted set.
-- ARGV: member, score, limit.
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
local excess = redis.call('ZCARD', KEYS[1]) - tonumber(ARGV[3])
if excess > 0 then
  redis.call('ZPOPMIN', KEYS[1], excess)
end
return 'ok'
