-- Replaces a value if it is the old one or already the next. Safe to run twice.
-- KEYS[1]: the value.
-- ARGV: old is present (0 or 1), old, next is present, next, keep in milliseconds.
-- Absence is false, as it is in the answer to GET.
local old = ARGV[1] == '1' and ARGV[2]
local wanted = ARGV[3] == '1' and ARGV[4]
local keep = ARGV[5]

local current = redis.call('GET', KEYS[1])
if current ~= old and current ~= wanted then
  return 'conflict'
end

if not wanted or tonumber(keep) < 0 then
  redis.call('DEL', KEYS[1])
elseif keep == '0' then
  redis.call('SET', KEYS[1], wanted)
else
  redis.call('SET', KEYS[1], wanted, 'PX', keep)
end
return 'ok'
