-- felt320 for LÖVE, through LuaJIT's FFI. Copy this file and the library beside your main.lua.

local ffi = require("ffi")

-- The part of felt320.h, version 1, that is used here.
ffi.cdef([[
typedef struct FeltArt FeltArt;
typedef struct FeltTable FeltTable;
typedef struct FeltGame FeltGame;
typedef struct FeltMixer FeltMixer;
typedef struct { size_t size; int32_t gap, width, x, y; size_t visible; } FeltSpread;
typedef struct { size_t size; int32_t x, y; uint32_t flags; int32_t wheel; uint32_t keys[8]; } FeltInput;
typedef struct { size_t size; uint64_t key; uint32_t kind, zone, index, count, to, to_index; } FeltEvent;
typedef struct { size_t size; uint8_t closed, finished, won, winner; uint32_t points, scores[10]; } FeltOutcome;
typedef struct {
  size_t size; void *pixels; size_t length, stride; int32_t width, height;
  const uint32_t *palette; uint32_t palette_count, first_usable, usable_count, format;
} FeltSurface;
typedef struct {
  size_t size; uint32_t kind; int32_t x, y, width, height; uint32_t edge, flags, selectable; const void *spread;
} FeltZone;
typedef struct {
  size_t size; uint64_t seed; uint32_t seats, level, target, rules, flags, name_count;
  const char **names; const FeltArt *art;
} FeltGameSetup;
typedef bool (*FeltDropRule)(const FeltEvent *, void *);
const char *felt_error(void);
int felt_spread(const void *, size_t, FeltSpread *);
int felt_art_new(const char *, FeltArt **);
int felt_art_add(FeltArt *, const char *, const uint8_t *, size_t, int32_t, int32_t);
void felt_art_free(FeltArt *);
int felt_table_new(const FeltArt *, FeltTable **);
int felt_table_add_zone(FeltTable *, const FeltZone *, uint32_t *);
int felt_table_set_card(FeltTable *, uint64_t, const char *, uint32_t);
int felt_table_show(FeltTable *, uint32_t, const uint64_t *, size_t);
int felt_table_cards(const FeltTable *, uint32_t, uint64_t *, size_t, size_t *);
int felt_table_set_rule(FeltTable *, FeltDropRule, void *);
int felt_table_update(FeltTable *, const FeltInput *, double, FeltEvent *);
int felt_table_apply(FeltTable *, const FeltEvent *);
int felt_table_deal(FeltTable *, uint32_t);
int felt_table_draw(FeltTable *, const FeltSurface *);
void felt_table_free(FeltTable *);
int felt_game_new(const FeltGameSetup *, FeltGame **);
int felt_game_update(FeltGame *, const FeltInput *, double, FeltMixer *);
int felt_game_draw(const FeltGame *, const FeltSurface *, int32_t, int32_t);
int felt_game_outcome(const FeltGame *, FeltOutcome *);
void felt_game_free(FeltGame *);
int felt_mixer_new(uint32_t, FeltMixer **);
int felt_mixer_fill_s16(FeltMixer *, int16_t *, size_t);
void felt_mixer_free(FeltMixer *);
]])

local FILES = { Windows = "felt320.dll", OSX = "libfelt320.dylib" }
local FILE = FILES[ffi.os] or "libfelt320.so"
local folder = love.filesystem.isFused() and love.filesystem.getSourceBaseDirectory() or love.filesystem.getSource()
local C = ffi.load(os.getenv("FELT320_LIBRARY") or folder .. "/" .. FILE)

local KINDS = { hand = 0, opponent = 1, fan = 2, pile = 3, cascade = 4, row = 5, grid = 6, target = 7 }
local EDGES = { bottom = 0, top = 1, left = 2, right = 3 }
local LEVELS = { normal = 0, easy = 1, hard = 2 }
local EVENTS = { "clicked", "inspected", "slot_clicked", "dropped", "refused" }
local KEYS = { tab = 9, ["return"] = 13, escape = 27, space = 32 }
for i, name in ipairs({ "left", "right", "up", "down", "home", "end", "pageup", "pagedown" }) do
  KEYS[name] = 0x110000 + i - 1
end
for code = ("a"):byte(), ("z"):byte() do
  KEYS[string.char(code)] = code
end
local RATE, SOUND_FRAMES, SOUND_BUFFERS = 44100, 1024, 4

---@param status integer
local function check(status)
  if status ~= 0 then
    error("felt320: " .. ffi.string(C.felt_error()), 3)
  end
end

---@param choices table<string, integer>
---@param name string
---@return integer
local function named(choices, name)
  return choices[name] or error("felt320: unknown name " .. tostring(name), 3)
end

---A struct with its size set.
---@param kind string
---@param fields table?
---@return any
local function struct(kind, fields)
  local value = ffi.new(kind, fields or {}) --[[@as any]]
  value.size = ffi.sizeof(kind)
  return value
end

---A new handle, which is freed when it is collected.
---@param kind string
---@param make function
---@param argument any
---@param free function
---@return any
local function handle(kind, make, argument, free)
  local out = ffi.new(kind .. " *[1]")
  check(make(argument, out))
  return ffi.gc(out[0], free)
end

---Makes a function that has `paint` draw on a clear picture, and draws that over the scene.
---@param width integer
---@param height integer
---@return fun(paint: fun(surface: any): integer)
local function layer(width, height)
  local data = love.image.newImageData(width, height)
  local image = love.graphics.newImage(data)
  image:setFilter("nearest", "nearest")
  return function(paint)
    local pixels, length = data:getFFIPointer(), data:getSize()
    ffi.fill(pixels, length)
    check(paint(struct("FeltSurface", { pixels = pixels, length = length, width = width, height = height })))
    image:replacePixels(data)
    love.graphics.push("all")
    love.graphics.setColor(1, 1, 1)
    love.graphics.setBlendMode("alpha", "premultiplied")
    love.graphics.draw(image)
    love.graphics.pop()
  end
end

local felt320 = {}

---Lays out a hand of `count` cards.
---@param count integer
---@return { gap: integer, width: integer, x: integer, y: integer }
function felt320.spread(count)
  local hand = struct("FeltSpread")
  check(C.felt_spread(nil, count, hand))
  return { gap = hand.gap, width = hand.width, x = hand.x, y = hand.y }
end

---Built-in art, or with nil none, and any pictures of your own, as ImageData by name.
---@param built_in string?
---@param pictures table<string, any>?
---@return any
function felt320.art(built_in, pictures)
  local art = handle("FeltArt", C.felt_art_new, built_in, C.felt_art_free)
  for name, data in pairs(pictures or {}) do
    check(C.felt_art_add(art, name, data:getFFIPointer(), data:getSize(), data:getDimensions()))
  end
  return art
end

---The mouse and the keys as they are now, for a picture that is drawn `scale` times its size.
---@param scale number
---@return any
function felt320.poll(scale)
  local x, y = love.mouse.getPosition()
  local flags = (love.mouse.isDown(1) and 1 or 0) + (love.mouse.isDown(2) and 2 or 0)
  local input = struct("FeltInput", { x = math.floor(x / scale), y = math.floor(y / scale), flags = flags })
  local held = 0
  for name, code in pairs(KEYS) do
    if held < 8 and love.keyboard.isDown(name) then
      input.keys[held] = code
      held = held + 1
    end
  end
  return input
end

---@class Event
---@field kind string clicked, inspected, slot_clicked, dropped or refused
---@field card any
---@field zone integer
---@field to integer
---@field raw any

---@class Table
---@field private handle any
---@field private keys table<any, integer>
---@field private objects any[]
---@field private layer fun(paint: fun(surface: any): integer)
---@field private rule any
---@field private failure any
local Table = {}
Table.__index = Table

---A table with no zones. A card is the name of its picture, or a Lua table with a `name`.
---@param art any
---@param width integer?
---@param height integer?
---@return Table
function felt320.table(art, width, height)
  local own = handle("FeltTable", C.felt_table_new, art, C.felt_table_free)
  return setmetatable({ handle = own, keys = {}, objects = {}, layer = layer(width or 320, height or 200) }, Table)
end

---Adds a zone, with the fields of FeltZone and its flags as booleans, and returns its number.
---@param zone table
---@return integer
function Table:add(zone)
  local plan = struct("FeltZone", { x = zone.x, y = zone.y, width = zone.width, height = zone.height })
  plan.kind = named(KINDS, zone.kind or "hand")
  plan.edge = named(EDGES, zone.edge or "bottom")
  for flag, name in pairs({ "face_down", "inert", [4] = "reorderable", [8] = "fixed" }) do
    plan.flags = plan.flags + (zone[name] and flag or 0)
  end
  local id = ffi.new("uint32_t[1]")
  check(C.felt_table_add_zone(self.handle, plan, id))
  return id[0]
end

---Says which cards are in a zone. One that is a table may set face_down, raised, dimmed or glowing.
---@param zone integer
---@param cards any[]
function Table:show(zone, cards)
  local keys = ffi.new("uint64_t[?]", #cards)
  for i, card in ipairs(cards) do
    if not self.keys[card] then
      self.objects[#self.objects + 1] = card
      self.keys[card] = #self.objects
    end
    local look, flags = type(card) == "table" and card or { name = card }, 0
    for flag, name in pairs({ "face_down", "raised", [4] = "dimmed", [8] = "glowing" }) do
      flags = flags + (look[name] and flag or 0)
    end
    check(C.felt_table_set_card(self.handle, self.keys[card], tostring(look.name), flags))
    keys[i - 1] = self.keys[card]
  end
  check(C.felt_table_show(self.handle, zone, keys, #cards))
end

---@param zone integer
---@return any[]
function Table:cards(zone)
  local keys, count, cards = ffi.new("uint64_t[?]", #self.objects), ffi.new("size_t[1]"), {}
  check(C.felt_table_cards(self.handle, zone, keys, #self.objects, count))
  for i = 1, tonumber(count[0]) or 0 do
    cards[i] = self.objects[tonumber(keys[i - 1])]
  end
  return cards
end

---@private
---@param raw any
---@return Event
function Table:event(raw)
  return { kind = EVENTS[raw.kind], card = self.objects[tonumber(raw.key)], zone = raw.zone, to = raw.to, raw = raw }
end

---Sets the function that says whether a drop is allowed. It may not call this table.
---@param rule fun(drop: Event): boolean
function Table:set_rule(rule)
  if self.rule then
    self.rule:free()
  end
  -- An error may not unwind through the library, so it waits for the update to return.
  self.rule = ffi.cast("FeltDropRule", function(drop)
    local succeeded, answer = pcall(rule, self:event(drop))
    self.failure = not succeeded and answer or self.failure
    return succeeded and not not answer
  end)
  check(C.felt_table_set_rule(self.handle, self.rule, nil))
end

---Handles one frame's input, and returns what came of it.
---@param input any
---@param dt number
---@return Event?
function Table:update(input, dt)
  local raw = struct("FeltEvent")
  check(C.felt_table_update(self.handle, input, dt, raw))
  local failure = self.failure
  if failure then
    self.failure = nil
    error(failure, 0)
  end
  return EVENTS[raw.kind] and self:event(raw)
end
-- Compiled code may not be called back from C.
jit.off(Table.update)

---Makes the move of a "dropped" event.
---@param event Event?
function Table:apply(event)
  if event then
    check(C.felt_table_apply(self.handle, event.raw))
  end
end

---Makes each card that is outside `pile` fly out from it in its turn.
---@param pile integer
function Table:deal(pile)
  check(C.felt_table_deal(self.handle, pile))
end

---Draws the table over the scene, under the current transform.
function Table:draw()
  self.layer(function(surface)
    return C.felt_table_draw(self.handle, surface)
  end)
end

---@class Game
---@field private handle any
---@field private mixer any
---@field private source any
---@field private samples any
---@field private layer fun(paint: fun(surface: any): integer)
local Game = {}
Game.__index = Game

---A match of Last Card, with its sound. `setup` may have seed, seats, level, target, names, art and see_through.
---@param setup table
---@return Game
function felt320.last_card(setup)
  local names = setup.names or {}
  local cast = ffi.new("const char *[?]", #names, names)
  local plan = struct("FeltGameSetup", { names = cast, name_count = #names, target = setup.target, art = setup.art })
  plan.seed = setup.seed or love.math.random(2 ^ 40)
  plan.seats = setup.seats or 4
  plan.level = named(LEVELS, setup.level or "normal")
  plan.flags = setup.see_through and 2 or 0
  return setmetatable({
    handle = handle("FeltGame", C.felt_game_new, plan, C.felt_game_free),
    cast = cast,
    mixer = handle("FeltMixer", C.felt_mixer_new, RATE, C.felt_mixer_free),
    source = love.audio.newQueueableSource(RATE, 16, 2, SOUND_BUFFERS),
    samples = love.sound.newSoundData(SOUND_FRAMES, RATE, 16, 2),
    layer = layer(320, 200),
  }, Game)
end

---Plays one frame, and returns how the match stands: a FeltOutcome.
---@param input any
---@param dt number
---@return { closed: boolean, finished: boolean, won: boolean, points: integer }
function Game:update(input, dt)
  check(C.felt_game_update(self.handle, input, dt, self.mixer))
  for _ = 1, self.source:getFreeBufferCount() do
    check(C.felt_mixer_fill_s16(self.mixer, self.samples:getFFIPointer(), 2 * SOUND_FRAMES))
    self.source:queue(self.samples)
  end
  self.source:play()
  local told = struct("FeltOutcome")
  check(C.felt_game_outcome(self.handle, told))
  return { closed = told.closed > 0, finished = told.finished > 0, won = told.won > 0, points = told.points }
end

function Game:draw()
  self.layer(function(surface)
    return C.felt_game_draw(self.handle, surface, 0, 0)
  end)
end

return felt320
