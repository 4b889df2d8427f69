-- What a script finds when it starts: the `felt` table, and a standard library that reaches nothing
-- outside and does the same everywhere. This file runs first, and returns what the engine calls.
local native = ...

-- A script may replace any global, so these are kept here.
local debug, error, getmetatable, ipairs, next, rawequal, rawget, select, setmetatable, tostring, type =
  debug, error, getmetatable, ipairs, next, rawequal, rawget, select, setmetatable, tostring, type
local concat, move, sort, unpack = table.concat, table.move, table.sort, table.unpack
local find, format, gsub, rep = string.find, string.format, string.gsub, string.rep
local max, min, to_integer = math.max, math.min, math.tointeger

local LONGEST_LIST = 1000000
local LONGEST_TEXT = 65536
local LONGEST_SEARCH = 10000000

---Stops the script. The engine finds the line.
---@param message string
---@param ... any
local function fail(message, ...)
  error(format(message, ...), 0)
end

---A value in a few words, for a message.
---@param value any
---@return string
local function describe(value)
  local mark, kind = getmetatable(value), type(value)
  if mark == "card" then return "a card" end
  if mark == "pile" then return "a pile" end
  if kind == "string" then return format("%q", value:sub(1, 40)) end
  if kind == "table" or kind == "function" then return "a " .. kind end
  return tostring(value)
end

---@param caller string
---@param wanted string
---@param value any
local function refuse(caller, wanted, value)
  fail("%s needs %s, and was given %s", caller, wanted, describe(value))
end

---@param caller string
---@param count any
---@return integer
local function count_for(caller, count)
  local whole = type(count) == "number" and to_integer(count)
  if not whole or whole < 0 or whole > LONGEST_LIST then refuse(caller, "a whole number from 0", count) end
  return whole --[[@as integer]]
end

-- The standard library. Each of its functions counts as one step, so none may be asked for endless work.

---@param size integer
local function check_text(size)
  if size > LONGEST_TEXT then fail("this would make a text longer than %d KB, which is the limit", LONGEST_TEXT // 1024) end
end

---@param caller string
---@param list any
---@return integer
local function size_of(caller, list)
  if type(list) ~= "table" or getmetatable(list) == "card" then refuse(caller, "a list or a pile", list) end
  local size = #list
  if size > LONGEST_LIST then fail("a list has more than %d items", LONGEST_LIST) end
  return size
end

---A table's address differs from run to run.
---@param value any
---@return string
local function plain_tostring(value)
  local kind = type(value)
  if kind == "function" then return kind end
  local meta = kind == "table" and debug.getmetatable(value)
  if kind == "table" and not (meta and meta.__tostring) then return kind end
  return tostring(value)
end

---@param list table
---@param at integer
---@param size integer
---@return any
local function remove_at(list, at, size)
  local item = list[at]
  if at < size then move(list, at + 1, size, at) end
  list[size] = nil
  return item
end

local safe_table, safe_string = {}, {}

function safe_table.insert(list, ...)
  local size = size_of("table.insert", list)
  if select("#", ...) < 2 then
    list[size + 1] = ...
    return
  end
  local at, item = ...
  if type(at) ~= "number" or at < 1 or at > size + 1 then refuse("table.insert", "a place in the list", at) end
  move(list, at, size, at + 1)
  list[at] = item
end

function safe_table.remove(list, at)
  local size = size_of("table.remove", list)
  at = at or size
  if type(at) ~= "number" or at > size + 1 or (at < 1 and at ~= size) then
    refuse("table.remove", "a place in the list", at)
  end
  if at >= 1 and at <= size then return remove_at(list, at, size) end
  return nil
end

function safe_table.move(from, first, last, at, to)
  if last + 0.0 - first > LONGEST_LIST then fail("table.move is asked for more than %d items", LONGEST_LIST) end
  return move(from, first, last, at, to or from)
end

function safe_table.sort(list, is_before)
  local size = size_of("table.sort", list)
  local copy = move(list, 1, size, 1, {})
  sort(copy, is_before)
  move(copy, 1, size, 1, list)
end

function safe_table.concat(list, between, first, last)
  local size, parts, length = size_of("table.concat", list), {}, 0
  between = between or ""
  for at = first or 1, last or size do
    local item = list[at]
    local kind = type(item)
    if kind ~= "string" and kind ~= "number" and getmetatable(item) ~= "card" then
      refuse("table.concat", "text, numbers or cards", item)
    end
    parts[#parts + 1] = tostring(item)
    length = length + #parts[#parts] + #tostring(between)
    check_text(length)
  end
  return concat(parts, between)
end

function safe_string.rep(text, times, between)
  check_text(max(#tostring(text) + #tostring(between or ""), 1) * (times + 0.0))
  return rep(text, times, between)
end

function safe_string.find(text, pattern, ...)
  if #tostring(text) * #tostring(pattern) > LONGEST_SEARCH then fail("this search is too long: both of its texts are large") end
  return find(text, pattern, ...)
end

function safe_string.format(pattern, ...)
  if type(pattern) == "string" and find(gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
    fail("format has no %%p here, since an address differs from run to run")
  end
  local values, length = { ... }, 0
  for at = 1, select("#", ...) do
    local kind = type(values[at])
    if kind == "table" or kind == "function" then values[at] = plain_tostring(values[at]) end
    length = length + #tostring(values[at])
    check_text(length)
  end
  return format(pattern, unpack(values, 1, select("#", ...)))
end

function safe_string.gsub(text, pattern, replacement, most)
  local kind, length = type(replacement), 0
  if kind ~= "table" and kind ~= "function" then
    local _, matches = gsub(text, pattern, "", most)
    local _, captures = gsub(tostring(replacement), "%%%d", "")
    check_text(matches * #tostring(replacement) + captures * #tostring(text))
    return gsub(text, pattern, replacement, most)
  end
  return gsub(text, pattern, function(...)
    local piece
    if kind == "table" then piece = replacement[...] else piece = replacement(...) end
    length = length + #tostring(piece)
    check_text(length)
    return piece
  end, most)
end

local KEY_ORDER = { number = 1, string = 2, boolean = 3, table = 4 }

---@param one any
---@param other any
---@return boolean
local function is_key_before(one, other)
  local kind, other_kind = type(one), type(other)
  if kind ~= other_kind then return KEY_ORDER[kind] < KEY_ORDER[other_kind] end
  if kind == "boolean" then return other and not one end
  return one < other
end

---A table's keys: numbers, then words, then cards, each in their order. A pile has only its places.
---@param caller string
---@param list any
---@return any[]
local function keys_of(caller, list)
  if type(list) ~= "table" then refuse(caller, "a table", list) end
  local keys, is_pile = {}, getmetatable(list) == "pile"
  for key in next, list do
    local kind = type(key)
    if not KEY_ORDER[kind] or (kind == "table" and getmetatable(key) ~= "card") then
      fail("%s cannot go through a table that has %s as a key, since those have no order", caller, describe(key))
    end
    if kind == "number" or not is_pile then keys[#keys + 1] = key end
  end
  sort(keys, is_key_before)
  return keys
end

local function ordered_pairs(list)
  local keys, at = keys_of("pairs", list), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(list, keys[at]) ~= nil
    if keys[at] == nil then return nil end
    return keys[at], rawget(list, keys[at])
  end
end

local function ordered_next(list, last)
  for _, key in ipairs(keys_of("next", list)) do
    if last == nil or is_key_before(last, key) then return key, rawget(list, key) end
  end
  return nil
end

local function safe_setmetatable(list, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    fail("a metatable cannot have __gc or __mode here")
  end
  return setmetatable(list, meta)
end

local function safe_print(...)
  local words = { ... }
  for at = 1, select("#", ...) do words[at] = plain_tostring(words[at]):sub(1, 1000) end
  native.print(concat(words, "  ", 1, min(#words, 50)))
end

-- Piles

local felt = { suits = { "clubs", "diamonds", "hearts", "spades" } }
local Pile = {}
local pile_meta = { __index = Pile, __name = "pile", __metatable = "pile" }

function pile_meta.__tostring(pile)
  return "a pile of " .. #pile
end

---@param caller string
---@param pile any
local function check_self(caller, pile)
  if getmetatable(pile) ~= "pile" then fail("write a colon, and not a dot, before %s: pile:%s(…)", caller, caller) end
end

---@param caller string
---@param pile any
local function check_pile(caller, pile)
  if getmetatable(pile) ~= "pile" then refuse(caller, "a pile, from felt.pile", pile) end
end

---@param caller string
---@param card any
local function check_card(caller, card)
  if type(card) == "number" then
    fail("%s needs a card, and was given %s. A loop gives the place first: for _, card in ipairs(pile)", caller, card)
  end
  if getmetatable(card) ~= "card" then refuse(caller, "a card", card) end
end

---@param caller string
---@param pile table
---@param card any
---@return table
local function take(caller, pile, card)
  local size = size_of(caller, pile)
  for at = size, 1, -1 do
    if pile[at] == card then return remove_at(pile, at, size) end
  end
  check_card(caller, card)
  return error(format("%s is given %s, which is not in that pile", caller, tostring(card)), 0)
end

function Pile:top()
  check_self("top", self)
  return self[#self]
end

function Pile:add(cards)
  check_self("add", self)
  if getmetatable(cards) == "card" then cards = { cards } end
  if type(cards) ~= "table" then refuse("add", "a card or a list of cards", cards) end
  if getmetatable(cards) == "pile" then fail("add would put a pile's cards in two places. Use pile:move_all(to)") end
  for _, card in ipairs(cards) do
    if getmetatable(card) ~= "card" then refuse("a pile", "cards", card) end
    self[#self + 1] = card
  end
end

function Pile:remove(card)
  check_self("remove", self)
  return take("remove", self, card)
end

function Pile:move(card, to)
  check_self("move", self)
  check_pile("move(card, to)", to)
  take("move", self, card)
  to[#to + 1] = card
  return card
end

function Pile:deal(to, count)
  check_self("deal", self)
  check_pile("deal(to, count)", to)
  local last
  for _ = 1, count and count_for("deal", count) or 1 do
    local size = #self
    if size == 0 then break end
    last, self[size] = self[size], nil
    to[#to + 1] = last
  end
  return last
end

function Pile:move_all(to)
  check_self("move_all", self)
  check_pile("move_all(to)", to)
  if to == self then return end
  for at = 1, #self do
    to[#to + 1], self[at] = self[at], nil
  end
end

function Pile:shuffle()
  check_self("shuffle", self)
  native.shuffle(self)
end

function Pile:destroy(card)
  check_self("destroy", self)
  native.destroy(take("destroy", self, card))
end

---@param caller string
---@param list any
---@param test any
local function check_search(caller, list, test)
  if type(list) == "function" then check_self(caller, list) end
  size_of(caller, list)
  if type(test) ~= "function" then refuse(caller, "a function to ask of each item", test) end
end

function felt.has(list, wanted)
  if getmetatable(list) == "card" then check_self("has", list) end
  if getmetatable(list) == "pile" and wanted ~= nil then check_card("has", wanted) end
  for at = 1, size_of("has", list) do
    if list[at] == wanted then return true end
  end
  return false
end

function felt.find(list, test)
  check_search("find", list, test)
  for at = 1, #list do
    if test(list[at]) then return list[at] end
  end
  return nil
end

function felt.filter(list, test)
  check_search("filter", list, test)
  local found = {}
  for at = 1, #list do
    if test(list[at]) then found[#found + 1] = list[at] end
  end
  return found
end

function felt.count(list, test)
  check_search("count", list, test)
  local count = 0
  for at = 1, #list do
    if test(list[at]) then count = count + 1 end
  end
  return count
end

---@param item any
---@return any
local function itself(item)
  return item
end

function felt.sum(list, worth)
  worth = worth or itself
  check_search("sum", list, worth)
  local sum = 0
  for at = 1, #list do
    local more = worth(list[at])
    if type(more) ~= "number" then refuse("sum", "a number from its function", more) end
    sum = sum + more
  end
  return sum
end

function felt.best(list, worth)
  worth = worth or itself
  check_search("best", list, worth)
  local best, most
  for at = 1, #list do
    local own = worth(list[at])
    if own and (not most or own > most) then best, most = at, own end
  end
  return list[best], best
end

for _, name in ipairs { "has", "find", "filter", "count", "sum", "best" } do Pile[name] = felt[name] end

---@param caller string
---@param fields any
---@return table
local function new_pile(caller, fields)
  if type(fields) ~= "table" or getmetatable(fields) then refuse(caller, "a table, such as { seen_by = \"everyone\" }", fields) end
  if fields[1] ~= nil then fail("%s takes its cards by name, as in felt.pile { cards = felt.deck() }", caller) end
  local pile = {}
  for key, value in next, fields do pile[key] = value end
  pile.cards = nil
  native.check_pile(pile)
  setmetatable(pile, pile_meta)
  if fields.cards ~= nil then Pile.add(pile, fields.cards) end
  return pile
end

function felt.pile(fields)
  return new_pile("felt.pile", fields or {})
end

function felt.piles(count, fields)
  local piles = {}
  for at = 1, count_for("felt.piles", count) do piles[at] = new_pile("felt.piles", fields or {}) end
  return piles
end

function felt.hands(stock, seats, size, fields)
  check_pile("felt.hands(stock, seats, size)", stock)
  local hands = felt.piles(count_for("felt.hands(stock, seats, size)", seats), fields)
  size = count_for("felt.hands(stock, seats, size)", size)
  if size * seats > #stock then fail("felt.hands needs %d cards, and the pile has only %d", size * seats, #stock) end
  for _, hand in ipairs(hands) do
    local first = #stock - size
    hand.seen_by = hand.seen_by or "owner"
    for at = 1, size do
      hand[at], stock[first + at] = stock[first + at], nil
    end
  end
  return hands
end

-- The rest of `felt`

function felt.shuffled(list)
  if getmetatable(list) == "pile" then fail("felt.shuffled makes a new list. To shuffle a pile, write pile:shuffle()") end
  local copy = move(list, 1, size_of("felt.shuffled", list), 1, {})
  native.shuffle(copy)
  return copy
end

function felt.list(count, value)
  local list = {}
  for at = 1, count_for("felt.list", count) do
    if type(value) == "table" and not getmetatable(value) then fail("felt.list cannot repeat a table. Give it a function that makes one") end
    if type(value) == "function" then list[at] = value(at) else list[at] = value end
  end
  return list
end

function felt.seat(seat)
  return { seat = seat or false }
end

function felt.between(least, most, step)
  return { least = least or false, most = most or least, step = step or 1 }
end

function felt.pixels(rows)
  return { pixels = rows }
end

for _, name in ipairs { "deck", "card", "next", "tell", "cue", "pause", "reveal" } do felt[name] = native[name] end

local game
function felt.game(fields)
  if type(fields) ~= "table" then refuse("felt.game", "a table, such as { name = \"My Game\" }", fields) end
  if game then fail("felt.game is called twice, and a script is one game") end
  game = fields
  game.on = game.on or {}
  return game
end

-- The script's surroundings

local MISSING = { "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package",
  "rawset", "require", "warn" }
local is_missing = {}
for _, name in ipairs(MISSING) do _G[name], is_missing[name] = nil, true end
for name, safe in next, safe_table do table[name] = safe end
for name, safe in next, safe_string do string[name] = safe end
for _, name in ipairs { "dump", "pack", "packsize", "unpack" } do string[name] = nil end
math.random, math.randomseed = native.random, nil
_G.felt, _G.print, _G.tostring, _G.setmetatable = felt, safe_print, plain_tostring, safe_setmetatable
_G.pairs, _G.next = ordered_pairs, ordered_next
getmetatable("").__metatable = "string"

---@param list table
---@return string[]
local function names_in(list)
  local names = {}
  for name in next, list do
    if type(name) == "string" then names[#names + 1] = name end
  end
  sort(names)
  return names
end

local globals_meta = { __metatable = "globals" }
function globals_meta.__index(globals, name)
  if is_missing[name] then fail("a script has no %s, so that it is safe to run anyone's", name) end
  fail("%s is not defined here%s", tostring(name), native.suggest(tostring(name), names_in(globals)))
end
setmetatable(_G, globals_meta)
setmetatable(felt, {
  __index = function(_, name)
    fail("there is no felt.%s%s", tostring(name), native.suggest(tostring(name), names_in(felt)))
  end,
})

-- What the engine calls

local engine = { pile_meta = pile_meta, pile_methods = concat(names_in(Pile), ", ") }

function engine.game()
  return game
end

---A metatable for each kind of card, and last one for a hidden card, whose numbers are 0 and whose words are "".
---@param rows table[]? each kind's fields, if the script has not listed its own
---@param words string[] how each is spoken of
---@return table[]
function engine.define_cards(rows, words)
  rows = rows or game.cards
  local hidden, is_field = {}, { hidden = true }
  for _, row in ipairs(rows) do
    for key, value in next, row do
      is_field[key] = true
      hidden[key] = hidden[key] or (type(value) == "number" and 0) or (type(value) == "string" and "") or nil
    end
  end
  hidden.name, hidden.hidden = "back", true

  local fields_meta = {}
  function fields_meta.__index(_, key)
    if is_field[key] then return nil end
    if type(key) ~= "string" then fail("this is one card, and not a list of them") end
    fail("a card has no %s%s", key, native.suggest(key, names_in(is_field)))
  end
  local function refuse_change(_, key)
    fail("a card cannot be changed. Keep its %s in the state, as in state.%s[card]", tostring(key), tostring(key))
  end
  local function join(one, other)
    return plain_tostring(one) .. plain_tostring(other)
  end

  local metas = {}
  for at = 1, #words do
    local fields = {}
    for key, value in next, rows[at] or hidden do fields[key] = value end
    metas[at] = {
      __index = setmetatable(fields, fields_meta),
      __newindex = refuse_change,
      __tostring = function() return words[at] end,
      __concat = join,
      __lt = native.is_card_before,
      __name = "card",
      __metatable = "card",
    }
  end
  return metas
end

-- Views, saves and bots all copy the state, so nothing that play changes may be outside it.
local tables, upvalues = {}, {}

---Notes all that the script can reach besides its state, and returns the tables among that.
---@return table[]
function engine.freeze()
  local is_seen, values, names, all = {}, { _G, game }, { "", "game" }, {}
  local function reach(value, name)
    local kind = type(value)
    if kind == "table" or kind == "function" then
      values[#values + 1], names[#names + 1] = value, name
    end
  end
  for at, value in ipairs(values) do
    local name = names[at]
    if type(value) == "table" and not is_seen[value] then
      local copy, size, meta = {}, 0, debug.getmetatable(value)
      for key, field in next, value do
        copy[key], size = field, size + 1
        reach(key, name)
        reach(field, name == "" and tostring(key) or type(key) == "string" and name .. "." .. key or name)
      end
      if meta ~= globals_meta then reach(meta, name) end
      tables[#tables + 1], all[#all + 1] = { table = value, copy = copy, size = size, meta = meta, name = name }, value
    elseif not is_seen[value] and debug.getinfo(value, "S").source == "=script" then
      for index = 1, debug.getinfo(value, "u").nups do
        local id, own_name, own = debug.upvalueid(value, index), debug.getupvalue(value, index)
        if not is_seen[id] then
          is_seen[id], upvalues[#upvalues + 1] = true, { owner = value, index = index, value = own, name = own_name }
          reach(own, own_name)
        end
      end
    end
    is_seen[value] = true
  end
  function globals_meta.__newindex(_, name)
    fail("%s is set as a global in play. Write `local %s`, or if it must last, keep it in the state", name, name)
  end
  return all
end

---The name of something that has changed since the script was frozen, if anything has.
---@return string?
function engine.changed()
  local getupvalue, get_meta = debug.getupvalue, debug.getmetatable
  for at = 1, #upvalues do
    local watched = upvalues[at]
    local _, value = getupvalue(watched.owner, watched.index)
    if not rawequal(value, watched.value) and value == value then return watched.name end
  end
  for at = 1, #tables do
    local watched = tables[at]
    local copy, left = watched.copy, watched.size
    for key, value in next, watched.table do
      if copy[key] ~= value and value == value then return watched.name == "" and tostring(key) or watched.name end
      left = left - 1
    end
    if left ~= 0 or get_meta(watched.table) ~= watched.meta then return watched.name == "" and "a global" or watched.name end
  end
  return nil
end

return engine
