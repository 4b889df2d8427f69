-- The parts of the Lua module that its example does not use. It runs as a game's main.lua.

function love.errorhandler(message)
  print(message)
  os.exit(1)
end

local felt320 = require("felt320")
assert(felt320.spread(13).gap == 19)

local cards = felt320.table(felt320.art(nil, { own = love.image.newImageData(30, 40) }))
local card = { name = "own", dimmed = true }
cards:show(cards:add({}), { card, "plain" })
assert(cards:cards(0)[1] == card and #cards:cards(0) == 2)
local succeeded, why = pcall(cards.show, cards, 5, {})
assert(not succeeded and tostring(why):find("no zone 5"))

local deep = love.image.newImageData(30, 40, "rgba16")
deep:mapPixel(function() return 1, 0.2, 0, 1 end)
local own, canvas = felt320.table(felt320.art(nil, { deep = deep })), love.graphics.newCanvas(320, 200)
local marked = { name = "deep", sideways = true, badges = { 3, { text = "x", color = { 0, 0, 1 }, corner = "above" } } }
own:set_area(100, 50, 200, 100)
own:set_colors({ accent = { 0, 1, 1 } })
own:set_speed(20)
own:show(own:add({ kind = "pile", x = 10, y = 20 }), { marked })
own:set_zone(0, { kind = "pile", x = 20, y = 20, selectable = 1 })
own:select({ marked })
own:update(nil, 0.1)
assert(own:selected()[1] == marked and table.concat({ own:rect_of(marked) }, " ") == "115 73 40 30")
canvas:renderTo(function() own:draw() end)
local red, green = canvas:newImageData():getPixel(130, 95)
assert(red == 1 and math.abs(green - 0.2) < 0.01)

love.handlers.mousepressed(690, 285, 1)
love.handlers.mousereleased(690, 285, 1)
local moved = felt320.poll(3)
moved.x = moved.x - 100
assert(own:update(moved, 1).card == marked)
assert(not own:update(moved, 1) and not own:update(felt320.poll(3), 1))

local art = felt320.art("standard")
for _ = 1, 2000 do
  felt320.table(art, 1, 1):set_rule(function() return true end)
end

local setup = {
  game = "blackjack",
  chips = 40,
  deal = { shoe = { "spades-king", "hearts-king", "clubs-10", "clubs-9" } },
  look = { colors = { panel = 0x201008 }, results = false },
}
local blackjack, won = felt320.game(setup), nil
blackjack:act(blackjack:legal()[1])
blackjack = felt320.load_game(blackjack:save(), setup)
blackjack:act("stand")
for _ = 1, 60 do
  local _, events = blackjack:update(nil, 0.1)
  for _, event in ipairs(events) do
    won = event.kind == "round_over" and event or won
  end
end
assert(won and won.seat == 1 and won.amount == 10 and blackjack:standing().scores[1] == 50)
assert(felt320.game({ game = "last-card", options = { rules = { "stacking" } } }):standing().hand_sizes[4] >= 7)

for expected, mistake in pairs({
  ["felt320.font returns"] = function() felt320.game({ look = { font = love.graphics.newFont(8) } }) end,
  ["felt320.art returns"] = function() felt320.table(deep) end,
  ["felt320.poll returns"] = function() blackjack:update(0.1) end,
  ["a set%-up is a table"] = function() felt320.game("hearts" --[[@as any]]) end,
  ["has no `seets`"] = function() felt320.game({ seets = 3 }) end,
  ["has no `colours`"] = function() felt320.game({ look = { colours = {} } }) end,
  ["there are easy, hard"] = function() felt320.game({ level = "medium" }) end,
  ["a colour is like"] = function() own:set_colors({ accent = "red" }) end,
}) do
  local is_taken, message = pcall(mistake)
  assert(not is_taken and tostring(message):find(expected), expected)
end
own:set_colors({ accent = "#00ffff" })

local game = felt320.last_card({ seed = 3, seats = 2, names = { "Rover", "Greta" }, see_through = true })
local keys, outcome = { 0x110001, 13, ("d"):byte(), 13, ("p"):byte() }, {}
for frame = 0, 4000 do
  local input = felt320.poll(1)
  input.flags = 4
  input.keys[0] = frame % 4 == 0 and keys[frame / 4 % 5 + 1] or 0
  outcome = game:update(input, 0.1)
  if outcome.finished then
    break
  end
end
game:draw()
assert(outcome.finished and outcome.points > 0)
love.event.quit()
