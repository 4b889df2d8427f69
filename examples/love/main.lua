-- A hand of cards over a LÖVE scene. docs/c.md says how to run it.

local felt320 = require("felt320")
local SCALE = 3

local cards = felt320.table(felt320.art("last-card"))
local hand = cards:add({ kind = "hand", reorderable = true })
local pile = cards:add({ kind = "pile", x = 136, y = 55 })
cards:show(hand, { "red-7", "blue-2", "green-skip", "yellow-9", "wild", "red-draw-two", "blue-5" })
cards:set_rule(function(drop)
  return drop.to == pile
end)

---@param dt number
function love.update(dt)
  local event = cards:update(felt320.poll(SCALE), dt)
  cards:apply(event)
  if event and event.kind == "clicked" and event.zone == hand then
    local played = cards:cards(pile)
    played[#played + 1] = event.card
    cards:show(pile, played)
  end
end

function love.draw()
  love.graphics.scale(SCALE)
  love.graphics.clear(love.math.colorFromBytes(0x39, 0x5c, 0x98))
  love.graphics.setColor(love.math.colorFromBytes(0x8b, 0x48, 0x52))
  love.graphics.rectangle("fill", 0, 120, 320, 80)
  love.graphics.setColor(love.math.colorFromBytes(0xe9, 0xc3, 0x5b))
  love.graphics.rectangle("fill", 250, 20, 30, 30)
  cards:draw()
end
