-- Creates a room or appends to it, and renews its retention. Safe to run twice.
-- KEYS[1]: a list of the lease followed by the log.
-- ARGV: "create" or "append", lease, position, keep in milliseconds, entries...
local room, creating, lease, position, keep = KEYS[1], ARGV[1] == 'create', ARGV[2], tonumber(ARGV[3]), ARGV[4]
local header = 4
local count = #ARGV - header

local function holds(length)
  if position < 0 or position + count > length then
    return false
  end
  for i, entry in ipairs(redis.call('LRANGE', room, position + 1, position + count)) do
    if entry ~= ARGV[header + i] then
      return false
    end
  end
  return true
end

local function push()
  for first = header + 1, #ARGV, 1000 do -- Lua's stack takes only so many
    redis.call('RPUSH', room, unpack(ARGV, first, math.min(first + 999, #ARGV)))
  end
end

local owner = redis.call('LINDEX', room, 0)
local length = redis.call('LLEN', room) - 1

if creating then
  if not owner then
    redis.call('RPUSH', room, lease)
    push()
  elseif owner ~= lease or not holds(length) then
    return 'exists'
  end
elseif not owner then
  return 'not found'
elseif owner ~= lease then
  return 'fenced'
elseif position == length then
  push()
elseif not holds(length) then
  return 'conflict'
end

if keep == '0' then
  redis.call('PERSIST', room)
else
  redis.call('PEXPIRE', room, keep)
end
return 'ok'
