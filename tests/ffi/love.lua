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
