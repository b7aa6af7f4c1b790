"""The Lua behind the event log. A stream's key holds the stream, or its packed string.

Redis has no rollback, so each script checks before it writes. A full server refuses a script's
first write, unless that frees memory, and none after it.
"""

from .packing import WITHIN_APPEND
from .scripts import Script

PACKED = -1
SAMPLE_BYTES = 1024

_TAIL = f"""
local function tail(key)
  local rows = redis.pcall('XREVRANGE', key, '+', '-', 'COUNT', 1)
  if rows.err then
    if redis.call('TYPE', key).ok ~= 'string' then error(rows) end
    return {PACKED}, {{redis.call('GETRANGE', key, 0, 15)}}
  end
  if not rows[1] then return 0, {{''}} end
  local entry = rows[1][2]
  for i = 2, #entry, 2 do entry[i] = entry[i]:sub(1, {SAMPLE_BYTES}) end
  return tonumber(rows[1][1]:sub(1, -3)), entry
end
"""

TAIL = Script(f"{_TAIL} return {{tail(KEYS[1])}}")

# For a packed stream it gives the string's start.
VERSIONS = Script(f"""{_TAIL}
local versions = {{}}
for i, key in ipairs(KEYS) do
  local version, last = tail(key)
  versions[i] = version == {PACKED} and last[1] or version
end
return versions
""")

# A packed stream has not changed since it was read: a change would have unpacked it.
# The entries are stored by the time of PUBLISH, so a refusal of that must not fail the request.
# It takes any number of appends, and gives an outcome for each.
APPEND = Script(f"""{_TAIL}
local function append(key, after, sample, as_stream, entries, writes, news)
  local version, last = tail(key)
  if version == {PACKED} and after > 0 then
    if as_stream then return {PACKED} end
  elseif version ~= after or last[#last] ~= sample then
    return 0
  end
  for i, entry in ipairs(entries) do
    redis.call('XADD', key, (after + i) .. '-0', unpack(entry))
  end
  for _, write in ipairs(writes) do redis.call(unpack(write)) end
  for _, message in ipairs(news) do redis.pcall('PUBLISH', ARGV[1], message) end
  return 1
end
local outcomes = {{}}
for i, change in ipairs(cmsgpack.unpack(ARGV[2])) do outcomes[i] = append(unpack(change)) end
return outcomes
""")

# Gives a word, then entries. Past its count or its bytes it stops where an append ends.
# The first entry's bytes do not count, since the reader may have that one.
READ = Script(f"""
local cursor, last, count, bytes = ARGV[1], ARGV[2], ARGV[3] + 0, ARGV[4] + 0
local page, step, value = {{'all'}}, 16, ''
while true do
  local rows = redis.pcall('XRANGE', KEYS[1], cursor, last, 'COUNT', step)
  if rows.err then return {{'packed', redis.call('GET', KEYS[1])}} end
  for _, row in ipairs(rows) do
    if (count <= 0 or bytes <= 0) and (value:byte() or 0) < {WITHIN_APPEND} then
      page[1] = 'more'
      return page
    end
    local entry = row[2]
    if page[2] then
      for i = 2, #entry, 2 do bytes = bytes - #entry[i] end
    end
    page[#page + 1], count, value = entry, count - 1, entry[#entry]
  end
  if #rows < step then return page end
  cursor = '(' .. rows[#rows][1]
end
""")

# SETNX changes nothing, and is there for a full server to refuse.
UNPACK = Script("""
if redis.pcall('GET', KEYS[1]) ~= ARGV[1] then return 0 end
redis.call('SETNX', KEYS[1], '')
redis.call('DEL', KEYS[1])
for i, entry in ipairs(cmsgpack.unpack(ARGV[2])) do
  redis.call('XADD', KEYS[1], i .. '-0', unpack(entry))
end
return 1
""")
