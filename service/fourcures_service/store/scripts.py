"""The Lua that reads and writes a game's key, which holds its stream or its packed string.

Redis has no rollback, so each script checks before it writes. A full server refuses a script's
first write, unless that frees memory, and none after it.
"""

from fourcures_storage.scripts import Script

# The last entry itself is compared and not only its number, so that a log that was restored or
# failed over is never taken for the one that a process remembers.
_IS_AT = """
local function is_at(version, last)
  local rows = redis.pcall('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)
  if rows.err then
    if redis.call('TYPE', KEYS[1]).ok == 'string' then return false, true end
    error(rows)
  end
  if not rows[1] then return version == '0' end
  return rows[1][1] == version .. '-0' and rows[1][2][2] == last
end
"""
# KEYS after the game's own: the due set that it belongs in, the other one, the lobby, and a
# list for each of `entrants`, which holds a score and an announcement for it; either may be empty.
_PROJECT = """
local function project(game, due_at, listing, entrants, channel)
  if not KEYS[2] then return end
  if due_at ~= '' and tonumber(redis.call('ZSCORE', KEYS[2], game)) ~= tonumber(due_at) then
    redis.call('ZADD', KEYS[2], due_at, game)
  end
  if listing:sub(1, 1) == '+' and not redis.call('ZSCORE', KEYS[4], listing:sub(2)) then
    redis.call('ZADD', KEYS[4], 0, listing:sub(2))
  end
  for i, change in ipairs(cmsgpack.unpack(entrants)) do
    local list, score, ring = KEYS[4 + i], change[1], change[2]
    if score ~= '' then redis.call('ZADD', list, score, game) else redis.call('ZREM', list, game)
    end
    if ring ~= '' then redis.pcall('PUBLISH', channel, ring) end
  end
  if due_at == '' then redis.call('ZREM', KEYS[2], game) end
  redis.call('ZREM', KEYS[3], game)
  if listing:sub(1, 1) == '-' then redis.call('ZREM', KEYS[4], listing:sub(2)) end
end
"""

PACKED = 2
"""A reply of `APPEND`, beside 1 for done and 0 for a game that has moved on."""

# The events are stored by the time of PUBLISH, so a refusal of that must not fail the request.
APPEND = Script(f"""{_IS_AT}{_PROJECT}
local game, version, last, due_at, listing, entrants, channel, format = unpack(ARGV, 1, 8)
local current, packed = is_at(version, last)
if not current then return packed and version ~= '0' and {PACKED} or 0 end
for i = 9, #ARGV do
  version = version + 1
  redis.call('XADD', KEYS[1], version .. '-0', format, ARGV[i])
end
project(game, due_at, listing, entrants, channel)
redis.pcall('PUBLISH', channel, game .. ' ' .. version)
return 1
""")

# A packed game has not changed since it was read: a change would have unpacked it.
PROJECT = Script(f"""{_IS_AT}{_PROJECT}
local game, version, last, due_at, listing, entrants, channel = unpack(ARGV)
local current, packed = is_at(version, last)
if not current and not (packed and version ~= '0') then return 0 end
project(game, due_at, listing, entrants, channel)
return 1
""")

# Gives a word, then entries' values. Past its count or its bytes it stops at the next commit mark.
# The first entry's bytes do not count, since the reader may have that one.
READ = Script("""
local cursor, last, count, bytes, format = ARGV[1], ARGV[2], ARGV[3] + 0, ARGV[4] + 0, ARGV[5]
local page, step = {'all'}, 16
while true do
  local rows = redis.pcall('XRANGE', KEYS[1], cursor, last, 'COUNT', step)
  if rows.err then return {'packed', redis.call('GET', KEYS[1])} end
  for _, row in ipairs(rows) do
    local value = row[2][2]
    if row[2][1] ~= format then return {'later'} end
    if (count <= 0 or bytes <= 0) and page[#page]:byte() < 0x90 then
      page[1] = 'more'
      return page
    end
    if page[2] then bytes = bytes - #value end
    page[#page + 1], count = value, count - 1
  end
  if #rows < step then return page end
  cursor = '(' .. rows[#rows][1]
end
""")

# The time of the last append, which a commit mark and a packed game hold in the same place.
TOUCHED = Script("""
local rows = redis.pcall('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)
if rows.err then return {redis.call('GETRANGE', KEYS[1], 1, 6), 1} end
return rows[1] and {rows[1][2][2]:sub(2, 7), 0}
""")

LAST = Script("""
local values = {}
for i, row in ipairs(redis.pcall('XREVRANGE', KEYS[1], '+', '-', 'COUNT', ARGV[1])) do
  values[i] = row[2][2]
end
return values
""")

# DEL comes first so that packing and removing work on a full server.
PACK = Script(f"""{_IS_AT}
if not is_at(ARGV[1], ARGV[2]) then return 0 end
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], ARGV[3])
return 1
""")

# SETNX changes nothing, and is there for a full server to refuse.
UNPACK = Script("""
if redis.pcall('GET', KEYS[1]) ~= ARGV[1] then return 0 end
redis.call('SETNX', KEYS[1], '')
redis.call('DEL', KEYS[1])
for i = 3, #ARGV do redis.call('XADD', KEYS[1], (i - 2) .. '-0', ARGV[2], ARGV[i]) end
return 1
""")

REMOVE = Script(f"""{_IS_AT}
local version, last, channel, message = unpack(ARGV)
local current, packed = is_at(version, last)
if not current and not packed then return 0 end
redis.call('DEL', KEYS[1])
redis.pcall('PUBLISH', channel, message)
return 1
""")
