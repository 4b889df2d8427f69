-- felt320 for LÖVE, through LuaJIT's FFI. Copy this file and the library beside your main.lua.

local ffi = require("ffi")

-- The part of felt320.h, version 2, that is used here.
ffi.cdef([[
typedef struct FeltArt FeltArt;
typedef struct FeltTable FeltTable;
typedef struct FeltGame FeltGame;
typedef struct FeltMixer FeltMixer;
typedef struct { size_t size; int32_t gap, width, x, y; size_t visible; } FeltSpread;
typedef struct FeltFont FeltFont;
typedef struct { int32_t x, y, width, height; } FeltRect;
typedef struct { const char *name; uint32_t color; } FeltColor;
typedef struct { const char *text; uint32_t color, corner; } FeltBadge;
typedef struct { uint32_t key; int32_t x, y; } FeltPress;
typedef struct {
  size_t size; int32_t x, y; uint32_t flags; int32_t wheel; uint32_t keys[8]; FeltPress presses[32];
} FeltInput;
typedef struct {
  size_t size; const char *name, *card, *words; uint32_t kind, seat; int32_t amount; uint32_t reserved;
} FeltGameEvent;
typedef struct {
  size_t size; uint32_t seats, round, turn; int32_t scores[10]; uint32_t hand_sizes[10], reserved;
} FeltStanding;
typedef struct { size_t size; uint64_t key; uint32_t kind, zone, index, count, to, to_index; } FeltEvent;
typedef struct { size_t size; uint8_t closed, finished, won, winner; int32_t points, scores[10]; } FeltOutcome;
typedef struct {
  size_t size; void *pixels; size_t length, stride; int32_t width, height;
  const uint32_t *palette; uint32_t palette_count, first_usable, usable_count, format;
} FeltSurface;
typedef struct {
  size_t size; uint32_t kind; int32_t x, y, width, height; uint32_t edge, flags, selectable; const void *spread;
} FeltZone;
typedef struct {
  size_t size; uint64_t seed; uint32_t seats, level, target, rules, flags, name_count;
  const char **names; const FeltArt *art; const char *game, *script, *options, *deal;
  const int32_t *chips; size_t chip_count; const FeltColor *colors; size_t color_count;
  const FeltFont *font, *title_font; uint32_t speed, reserved;
} FeltGameSetup;
typedef bool (*FeltDropRule)(const FeltEvent *, void *);
const char *felt_error(void);
int felt_spread(const void *, size_t, FeltSpread *);
int felt_art_new(const char *, FeltArt **);
int felt_art_add(FeltArt *, const char *, const uint8_t *, size_t, int32_t, int32_t);
void felt_art_free(FeltArt *);
int felt_table_new(const FeltArt *, FeltTable **);
int felt_table_add_zone(FeltTable *, const FeltZone *, uint32_t *);
int felt_table_set_zone(FeltTable *, uint32_t, const FeltZone *);
int felt_table_set_area(FeltTable *, const FeltRect *);
int felt_table_set_colors(FeltTable *, const FeltColor *, size_t);
int felt_table_set_speed(FeltTable *, float);
int felt_table_set_badges(FeltTable *, uint64_t, const FeltBadge *, size_t);
int felt_table_selected(const FeltTable *, uint64_t *, size_t, size_t *);
int felt_table_select(FeltTable *, const uint64_t *, size_t);
int felt_table_rect_of(FeltTable *, uint64_t, FeltRect *);
int felt_table_hovered(FeltTable *, bool *, uint64_t *);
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
int felt_game_save(const FeltGame *, uint8_t *, size_t, size_t *);
int felt_game_load(const char *, size_t, const FeltGameSetup *, FeltGame **);
int felt_game_event(FeltGame *, FeltGameEvent *);
int felt_game_standing(const FeltGame *, FeltStanding *);
int felt_game_legal(FeltGame *, const char *const **, size_t *);
int felt_game_act(FeltGame *, const char *);
int felt_font_decode(const char *, size_t, int32_t, FeltFont **);
void felt_font_free(FeltFont *);
void felt_game_free(FeltGame *);
int felt_mixer_new(uint32_t, FeltMixer **);
int felt_mixer_fill_s16(FeltMixer *, int16_t *, size_t);
void felt_mixer_free(FeltMixer *);
]])

local FILES = { Windows = "felt320.dll", OSX = "libfelt320.dylib" }
local FILE = FILES[ffi.os] or "libfelt320.so"
local IS_PACKED = love.filesystem.isFused() or love.filesystem.getSource():lower():match("%.love$") ~= nil

---The system cannot load a library from inside a packed game, so one that is there is first copied out.
---@return string
local function library_path()
  if not IS_PACKED then
    return love.filesystem.getSource() .. "/" .. FILE
  elseif not love.filesystem.getInfo(FILE) then
    return love.filesystem.getSourceBaseDirectory() .. "/" .. FILE
  end
  local bytes = love.filesystem.read(FILE)
  local copy = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. FILE
  if love.filesystem.read(copy) ~= bytes then
    assert(love.filesystem.write(copy, bytes))
  end
  return love.filesystem.getSaveDirectory() .. "/" .. copy
end

local C = ffi.load(os.getenv("FELT320_LIBRARY") or library_path())

local KINDS = { hand = 0, opponent = 1, fan = 2, pile = 3, cascade = 4, row = 5, grid = 6, target = 7 }
local EDGES = { bottom = 0, top = 1, left = 2, right = 3 }
local LEVELS = { normal = 0, easy = 1, hard = 2, random = 3 }
local SPEEDS = { normal = 0, slow = 1, fast = 2, ["very-fast"] = 3 }
local CORNERS = { ["top-right"] = 0, ["top-left"] = 1, ["bottom-left"] = 2, ["bottom-right"] = 3, above = 4 }
local PARTS = { hint = 1, pause = 4, results = 8, confetti = 16, plates = 32 }
local SEE_THROUGH, ONE_ROUND, NOBODY = 2, 64, 255
local GAME_EVENTS = { "deal", "move", "card", "news", "cue", "round_over", "match_over" }
local FIRST_GAME_EVENT, LEFT_BUTTON, MOST_PRESSES = 16, 0x120000, 32
local EVENTS = { "clicked", "inspected", "slot_clicked", "dropped", "refused" }
local KEYS = { backspace = 8, tab = 9, ["return"] = 13, kpenter = 13, escape = 27, space = 32, delete = 127 }
for i, name in ipairs({ "left", "right", "up", "down", "home", "end", "pageup", "pagedown" }) do
  KEYS[name] = 0x110000 + i - 1
end
for letter in ("abcdefghijklmnopqrstuvwxyz0123456789"):gmatch(".") do
  KEYS[letter] = letter:byte()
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
  if not choices[name] then
    local known = {}
    for choice in pairs(choices) do
      known[#known + 1] = choice
    end
    table.sort(known)
    error(("felt320: unknown name %s; there are %s"):format(tostring(name), table.concat(known, ", ")), 3)
  end
  return choices[name]
end

---LuaJIT would take any of LÖVE's own objects for a pointer, so each handle is checked on its way to the library.
---@param value any
---@param kind string
---@param maker string
---@return any
local function made_by(value, kind, maker)
  if value ~= nil and not ffi.istype(kind, value) then
    error(("felt320: expected what felt320.%s returns, not %s"):format(maker, tostring(value)), 3)
  end
  return value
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

---A colour is 0xRRGGBB, "#rrggbb", or red, green and blue from 0 to 1, as LÖVE has them.
---@param color integer|string|number[]
---@return integer
local function word_of(color)
  if type(color) == "number" then
    return color
  elseif type(color) == "string" then
    return tonumber(color:match("^#(%x%x%x%x%x%x)$") or error('felt320: a colour is like "#1b120e", not ' .. color), 16)
  end
  local word = 0
  for part = 1, 3 do
    assert(color[part] >= 0 and color[part] <= 1, "felt320: a colour's parts are from 0 to 1")
    word = word * 256 + math.floor(color[part] * 255 + 0.5)
  end
  return word
end

---An array of FeltColor, with its length. It points to the names in `colors`.
---@param colors table<string, integer|string|number[]>
---@return any, integer
local function color_array(colors)
  local list = {}
  for name, color in pairs(colors) do
    list[#list + 1] = { name, word_of(color) }
  end
  return ffi.new("FeltColor[?]", #list, list), #list
end

---@param value any
---@return string
local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts, is_list = {}, #value > 0 or next(value) == nil
  for key, item in (is_list and ipairs or pairs)(value) do
    parts[#parts + 1] = (is_list and "" or json(key) .. ":") .. json(item)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

---What has been pressed since the last poll. LÖVE's own handlers are watched, so a game need pass nothing on.
---@type { key: integer?, x: number?, y: number?, wheel: integer?, time: number }[]
local presses = {}

---@param name string
---@param press_of fun(...): table?
local function watch(name, press_of)
  local handlers = love.handlers --[[@as table]]
  local usual = handlers[name]
  handlers[name] = function(...)
    local press = press_of(...)
    if press then
      press.time = love.timer.getTime()
      presses[#presses + 1] = press
      if #presses > MOST_PRESSES then
        table.remove(presses, 1)
      end
    end
    return usual(...)
  end
end

watch("mousepressed", function(x, y, button)
  return button <= 2 and { key = LEFT_BUTTON + button - 1, x = x, y = y } or nil
end)
watch("mousereleased", function(x, y, button)
  return button <= 2 and { key = LEFT_BUTTON + button + 1, x = x, y = y } or nil
end)
watch("keypressed", function(key, _, is_repeat)
  return KEYS[key] and not is_repeat and { key = KEYS[key] } or nil
end)
watch("wheelmoved", function(_, y)
  return { wheel = -y }
end)

---For each input that `poll` has made: where its pointer was then, and the tables and games that have had it.
---@type table<any, { x: integer, y: integer, users: table<any, boolean> }>
local polled = setmetatable({}, { __mode = "k" })

---An input as `user` should have it. Its presses count once, and move with its pointer if that has been changed.
---@param user any the handle of a table or a game
---@param input any
---@return any
local function input_for(user, input)
  local past = made_by(input, "FeltInput", "poll") and polled[input]
  if not past then
    return input
  end
  local own = ffi.new("FeltInput", input) --[[@as any]]
  for i = 0, MOST_PRESSES - 1 do
    local press = own.presses[i]
    press.key = past.users[user] and 0 or press.key
    press.x, press.y = press.x + own.x - past.x, press.y + own.y - past.y
  end
  own.wheel = past.users[user] and 0 or own.wheel
  past.users[user] = true
  return own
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
    local rgba = love.image.newImageData(data:getDimensions())
    rgba:mapPixel(function(x, y) return data:getPixel(x, y) end)
    check(C.felt_art_add(art, name, rgba:getFFIPointer(), rgba:getSize(), rgba:getDimensions()))
  end
  return art
end

---A font for a game, from one of your game's TrueType or OpenType files.
---@param file string
---@param size integer
---@return any
function felt320.font(file, size)
  local bytes = assert(love.filesystem.read(file))
  local function decode(_, out) return C.felt_font_decode(bytes, #bytes, size, out) end
  return handle("FeltFont", decode, nil, C.felt_font_free)
end

---This frame's input, for a picture that is drawn `scale` times its size, from (`left`, `top`) in the window.
---Call it once a frame, and give the result to each table or game.
---@param scale number
---@param left number?
---@param top number?
---@return any
function felt320.poll(scale, left, top)
  local function in_picture(x, y)
    return math.floor((x - (left or 0)) / scale), math.floor((y - (top or 0)) / scale)
  end
  local flags = (love.mouse.isDown(1) and 1 or 0) + (love.mouse.isDown(2) and 2 or 0)
  local input = struct("FeltInput", { flags = flags })
  input.x, input.y = in_picture(love.mouse.getPosition())
  -- An older press was made while no cards were out, and is not for them.
  local count, oldest = 0, love.timer.getTime() - love.timer.getDelta() - 0.25
  for _, press in ipairs(presses) do
    if press.time >= oldest and press.key then
      input.presses[count] = { press.key, in_picture(press.x or 0, press.y or 0) }
      count = count + 1
    elseif press.time >= oldest then
      input.wheel = input.wheel + press.wheel
    end
  end
  presses, polled[input] = {}, { x = input.x, y = input.y, users = {} }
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
---@field private rule (fun(drop: Event): boolean)?
---@field private failure any
local Table = {}
Table.__index = Table

---The table that is being updated. LuaJIT has few callbacks and never collects one, so all tables share this.
---@type Table
local updating
local DROP_RULE = ffi.cast("FeltDropRule", function(drop)
  return updating:may_drop(drop)
end)

---A table with no zones, on a picture of this size. A card is the name of its picture, or a Lua table with a `name`.
---@param art any
---@param width integer?
---@param height integer?
---@return Table
function felt320.table(art, width, height)
  local own = handle("FeltTable", C.felt_table_new, made_by(art, "FeltArt *", "art"), C.felt_table_free)
  check(C.felt_table_set_rule(own, DROP_RULE, nil))
  return setmetatable({ handle = own, keys = {}, objects = {}, layer = layer(width or 320, height or 200) }, Table)
end

---@param zone table
---@return any
local function zone_plan(zone)
  local plan = struct("FeltZone", { x = zone.x, y = zone.y, width = zone.width, height = zone.height })
  plan.kind = named(KINDS, zone.kind or "hand")
  plan.edge = named(EDGES, zone.edge or "bottom")
  plan.selectable = zone.selectable or 0
  for flag, name in pairs({ "face_down", "inert", [4] = "reorderable", [8] = "fixed" }) do
    plan.flags = plan.flags + (zone[name] and flag or 0)
  end
  return plan
end

---Adds a zone, with the fields of FeltZone and its flags as booleans, and returns its number.
---@param zone table
---@return integer
function Table:add(zone)
  local id = ffi.new("uint32_t[1]")
  check(C.felt_table_add_zone(self.handle, zone_plan(zone), id))
  return id[0]
end

---Changes a zone. Its cards move to their new places.
---@param number integer
---@param zone table
function Table:set_zone(number, zone)
  check(C.felt_table_set_zone(self.handle, number, zone_plan(zone)))
end

---Keeps the table to a part of its picture, from whose corner its zones count; or with nothing, gives it all.
---@param x integer?
---@param y integer?
---@param width integer?
---@param height integer?
function Table:set_area(x, y, width, height)
  check(C.felt_table_set_area(self.handle, x and ffi.new("FeltRect", x, y, width, height)))
end

---Changes any of accent, allowed, refused, dimmed, shadow, slot and slot_edge.
---@param colors table<string, integer|string|number[]>
function Table:set_colors(colors)
  check(C.felt_table_set_colors(self.handle, color_array(colors)))
end

---Sets the speed of all motion, from 0.1 to 20; 1 is normal.
---@param speed number
function Table:set_speed(speed)
  check(C.felt_table_set_speed(self.handle, speed))
end

---@private
---@param key integer
---@param look table
function Table:describe(key, look)
  local flags, badges = 0, {}
  for flag, name in pairs({ "face_down", "raised", [4] = "dimmed", [8] = "glowing", [16] = "sideways" }) do
    flags = flags + (look[name] and flag or 0)
  end
  for i, given in ipairs(look.badges or {}) do
    local badge = type(given) == "table" and given or { text = given }
    badges[i] = { tostring(badge.text), word_of(badge.color or 0), named(CORNERS, badge.corner or "top-right") }
  end
  check(C.felt_table_set_card(self.handle, key, tostring(look.name), flags))
  check(C.felt_table_set_badges(self.handle, key, ffi.new("FeltBadge[?]", #badges, badges), #badges))
end

---Says which cards are in a zone. One that is a table may set face_down, raised, dimmed, glowing and sideways, and
---`badges`: a list of numbers or texts, or of tables with `text`, `color` and `corner`.
---@param zone integer
---@param cards any[]
function Table:show(zone, cards)
  for _, card in ipairs(cards) do
    if not self.keys[card] then
      self.objects[#self.objects + 1] = card
      self.keys[card] = #self.objects
    end
    self:describe(self.keys[card], type(card) == "table" and card or { name = card })
  end
  check(C.felt_table_show(self.handle, zone, self:keys_of(cards), #cards))
end

---@private
---@param cards any[]
---@return any
function Table:keys_of(cards)
  local keys = ffi.new("uint64_t[?]", #cards)
  for i, card in ipairs(cards) do
    keys[i - 1] = self.keys[card] or error("felt320: that card is not on the table", 3)
  end
  return keys
end

---@private
---@param list fun(keys: any, capacity: integer, count: any): integer
---@return any[]
function Table:listed(list)
  local keys, count, cards = ffi.new("uint64_t[?]", #self.objects), ffi.new("size_t[1]"), {}
  check(list(keys, #self.objects, count))
  for i = 1, tonumber(count[0]) or 0 do
    cards[i] = self.objects[tonumber(keys[i - 1])]
  end
  return cards
end

---@param zone integer
---@return any[]
function Table:cards(zone)
  return self:listed(function(...) return C.felt_table_cards(self.handle, zone, ...) end)
end

---@return any[]
function Table:selected()
  return self:listed(function(...) return C.felt_table_selected(self.handle, ...) end)
end

---Selects these cards, and no others.
---@param cards any[]
function Table:select(cards)
  check(C.felt_table_select(self.handle, self:keys_of(cards), #cards))
end

---What a card covers of the picture now, as x, y, width and height; or nothing, if it is out of sight.
---@param card any
---@return integer?, integer?, integer?, integer?
function Table:rect_of(card)
  local rect = ffi.new("FeltRect") --[[@as any]]
  check(C.felt_table_rect_of(self.handle, self:keys_of({ card })[0], rect))
  if rect.width > 0 then
    return rect.x, rect.y, rect.width, rect.height
  end
end

---The card under the pointer or the keyboard's cursor.
---@return any
function Table:hovered()
  local found, key = ffi.new("bool[1]"), ffi.new("uint64_t[1]")
  check(C.felt_table_hovered(self.handle, found, key))
  return found[0] and self.objects[tonumber(key[0])] or nil
end

---@private
---@param raw any
---@return Event
function Table:event(raw)
  return { kind = EVENTS[raw.kind], card = self.objects[tonumber(raw.key)], zone = raw.zone, to = raw.to, raw = raw }
end

---Sets the function that says whether a drop is allowed. Of this table it may call only `cards` and `selected`.
---@param rule (fun(drop: Event): boolean)?
function Table:set_rule(rule)
  self.rule = rule
end

---An error may not unwind through the library, so it waits for the update to return.
---@package
---@param drop any
---@return boolean
function Table:may_drop(drop)
  if not self.rule then
    return true
  end
  local succeeded, answer = pcall(self.rule, self:event(drop))
  self.failure = not succeeded and answer or self.failure
  return succeeded and not not answer
end

---Handles one frame's input, and returns what came of it.
---@param input any
---@param dt number
---@return Event?
function Table:update(input, dt)
  local raw, outer = struct("FeltEvent"), updating
  updating = self
  local status = C.felt_table_update(self.handle, input_for(self.handle, input), dt, raw)
  updating = outer
  check(status)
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

---A game that is one of your own game's files is found there. From a packed game, only its script can be read.
---@param setup table
---@return string? name
---@return string? script
local function rules_of(setup)
  local function is_file(name)
    return name:lower():match("%.lua$") and love.filesystem.getInfo(name, "file") and name
  end
  local file = setup.game and (is_file(setup.game) or is_file(setup.game .. "/game.lua"))
  if not file then
    return setup.game, setup.script
  elseif IS_PACKED then
    return nil, (assert(love.filesystem.read(file)))
  end
  return love.filesystem.getRealDirectory(file) .. "/" .. file, setup.script
end

local LOOK_FIELDS = "art colors font title_font speed see_through hint pause results confetti plates"
local SETUP_FIELDS = "game script seed seats level target options chips deal names look " .. LOOK_FIELDS

---@param given any
---@param what string
---@param fields string
local function check_fields(given, what, fields)
  if type(given) ~= "table" then
    error(("felt320: a %s is a table with any of: %s"):format(what, fields), 4)
  end
  for name in pairs(given) do
    if not (" " .. fields .. " "):find(" " .. name .. " ", 1, true) then
      error(("felt320: a %s has no `%s`; it has any of: %s"):format(what, name, fields), 4)
    end
  end
end

---Makes a game by `begin`, which is given the FeltGameSetup for `setup`.
---@param setup table
---@param begin fun(plan: any, out: any): integer
---@return Game
local function new_game(setup, begin)
  check_fields(setup, "set-up", SETUP_FIELDS)
  check_fields(setup.look or {}, "look", LOOK_FIELDS)
  assert((setup.target or 0) >= 0, "felt320: a target is 0 or more")
  local look, names = setup.look or setup, setup.names or {}
  local chips = type(setup.chips) == "number" and { setup.chips } or setup.chips or {}
  -- The struct only points to these, so this table keeps them from being collected.
  local fields = {
    seed = setup.seed or love.math.random(2 ^ 40),
    seats = setup.seats,
    level = named(LEVELS, setup.level or "normal"),
    target = setup.target,
    options = next(setup.options or {}) and json(setup.options),
    deal = next(setup.deal or {}) and json(setup.deal),
    names = ffi.new("const char *[?]", #names, names),
    name_count = #names,
    chips = ffi.new("int32_t[?]", #chips, chips),
    chip_count = #chips,
    art = made_by(look.art, "FeltArt *", "art"),
    font = made_by(look.font, "FeltFont *", "font"),
    title_font = made_by(look.title_font, "FeltFont *", "font"),
    speed = named(SPEEDS, look.speed or "normal"),
    flags = (look.see_through and SEE_THROUGH or 0) + (setup.target == 0 and ONE_ROUND or 0),
  }
  fields.game, fields.script = rules_of(setup)
  fields.colors, fields.color_count = color_array(look.colors or {})
  for part, flag in pairs(PARTS) do
    fields.flags = fields.flags + (look[part] == false and flag or 0)
  end
  local own = handle("FeltGame", begin, struct("FeltGameSetup", fields), C.felt_game_free)
  local game = { handle = own, fields = fields, layer = layer(320, 200) }
  if love.audio then
    game.mixer = handle("FeltMixer", C.felt_mixer_new, RATE, C.felt_mixer_free)
    game.source = love.audio.newQueueableSource(RATE, 16, 2, SOUND_BUFFERS)
    game.samples = love.sound.newSoundData(SOUND_FRAMES, RATE, 16, 2)
  end
  return setmetatable(game, Game)
end

---A match against bots, with its sound. `setup` has `game` or `script`, and any of seed, seats, level, target,
---options, chips, deal, names and look. With neither, it is one round of Last Card.
---
---A `look` has any of art, colors, font, title_font, speed and see_through; and hint, pause, results, confetti and
---plates, which can be false. They may also stand in `setup` itself.
---@param setup table
---@return Game
function felt320.game(setup)
  return new_game(setup, C.felt_game_new)
end
felt320.last_card = felt320.game

---Goes on with a saved match. A save has no look, so give the `setup` that it began with.
---@param saved string
---@param setup table?
---@return Game
function felt320.load_game(saved, setup)
  return new_game(setup or {}, function(plan, out) return C.felt_game_load(saved, #saved, plan, out) end)
end

---The match as it stands, in a few kilobytes.
---@return string
function Game:save()
  local length = ffi.new("size_t[1]")
  C.felt_game_save(self.handle, nil, 0, length)
  local bytes = ffi.new("uint8_t[?]", length[0])
  check(C.felt_game_save(self.handle, bytes, length[0], length))
  return ffi.string(bytes, length[0])
end

---Here seats count from 1, as Lua's lists do. The player has seat 1.
---@param number integer
---@return integer?
local function seat_of(number)
  return number ~= NOBODY and number + 1 or nil
end

---@class GameEvent
---@field kind string deal, move, card, news, cue, round_over or match_over
---@field name string
---@field seat integer?
---@field card string?
---@field amount integer
---@field words string

---@private
---@return GameEvent[]
function Game:take_events()
  local events, raw = {}, struct("FeltGameEvent")
  check(C.felt_game_event(self.handle, raw))
  while raw.kind ~= 0 do
    events[#events + 1] = {
      kind = GAME_EVENTS[raw.kind - FIRST_GAME_EVENT + 1],
      name = ffi.string(raw.name),
      seat = seat_of(raw.seat),
      card = raw.card[0] ~= 0 and ffi.string(raw.card) or nil,
      amount = raw.amount,
      words = ffi.string(raw.words),
    }
    check(C.felt_game_event(self.handle, raw))
  end
  return events
end

---Plays one frame. It returns whether the match has ended and how, and what has happened.
---@param input any
---@param dt number
---@return { closed: boolean, finished: boolean, won: boolean, winner: integer?, points: integer }
---@return GameEvent[]
function Game:update(input, dt)
  check(C.felt_game_update(self.handle, input_for(self.handle, input), dt, self.mixer))
  if self.source then
    for _ = 1, self.source:getFreeBufferCount() do
      check(C.felt_mixer_fill_s16(self.mixer, self.samples:getFFIPointer(), 2 * SOUND_FRAMES))
      self.source:queue(self.samples)
    end
    self.source:play()
  end
  local told = struct("FeltOutcome")
  check(C.felt_game_outcome(self.handle, told))
  local outcome = { closed = told.closed > 0, finished = told.finished > 0, won = told.won > 0, points = told.points }
  outcome.winner = outcome.finished and seat_of(told.winner) or nil
  return outcome, self:take_events()
end

---How the match stands, as far as it has been shown.
---@return { round: integer, turn: integer?, scores: integer[], hand_sizes: integer[] }
function Game:standing()
  local raw = struct("FeltStanding")
  check(C.felt_game_standing(self.handle, raw))
  local standing = { round = raw.round, turn = seat_of(raw.turn), scores = {}, hand_sizes = {} }
  for seat = 1, raw.seats do
    standing.scores[seat], standing.hand_sizes[seat] = raw.scores[seat - 1], raw.hand_sizes[seat - 1]
  end
  return standing
end

---The player's moves now, as text.
---@return string[]
function Game:legal()
  local texts, count, moves = ffi.new("const char *const *[1]"), ffi.new("size_t[1]"), {}
  check(C.felt_game_legal(self.handle, texts, count))
  for i = 1, tonumber(count[0]) or 0 do
    moves[i] = ffi.string(texts[0][i - 1])
  end
  return moves
end

---Makes one of those moves.
---@param move string
function Game:act(move)
  check(C.felt_game_act(self.handle, move))
end

---Draws the game over the scene, under the current transform.
function Game:draw()
  self.layer(function(surface)
    return C.felt_game_draw(self.handle, surface, 0, 0)
  end)
end

return felt320
