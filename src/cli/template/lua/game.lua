-- Everyone plays a diver, and the deepest brings up the treasure. Save this file, and the table follows.
local game = felt.game {
  name = "Starter Game",
  -- Keeps its saves apart from other games' on a shared web host. Changing it hides those that players have.
  id = "GAME_ID",
  seats = { 2, 4 },
  target = 40,
  cues = { found = { text = "+#", sparks = "gold", sound = "coin" } },
}

local HAND_SIZE = 6

game.help = [[
Each of you plays one diver for the treasure on top of the heap. The {gold}deepest{/} brings it up, and plays first for the next. In a tie, the later one does.

Nobody wants the {rose}shark{/}.]]

local DIVER = felt.pixels "..a..... ...a.... ..oooo.. .oaawao. .oaaaao. ..oooo.. .rrrrrr. r.rrrr.r ..r..r.. .kk..kk."

game.cards = {
  { name = "Pearl", copies = 4, gold = 2, ground = "dusk",
    picture = felt.pixels "..pppp.. .pppppp. p.p..p.p ...ww... ..wwwm.. p.wwmm.p .pppppp. ..pppp.." },
  { name = "Chest", copies = 3, gold = 5, ground = "dusk",
    picture = felt.pixels ".tttttt. tottttot tottttot oooyyooo totkktot tottttot tottttot oooooooo" },
  { name = "Crown", copies = 1, gold = 9, ground = "dusk",
    picture = felt.pixels "y..yy..y o..oo..o oo.oo.oo oooooooo oroaaoro oooooooo tttttttt ........" },
  { name = "Shark", copies = 2, gold = -4, ground = "red",
    picture = felt.pixels "....m... ...mm... ..mmmm.m .mkmmmmm mmmmmmmm wkwcccm. .ccc..mm ........" },
}
for depth = 1, 9 do
  table.insert(game.cards, { name = "Diver " .. depth, copies = 3, depth = depth, picture = DIVER, ground = "blue" })
end

function game.deal(state, deal)
  local cards = felt.shuffled(felt.deck())
  local treasures = felt.filter(cards, function(card) return card.gold ~= nil end)
  local divers = felt.filter(cards, function(card) return card.gold == nil end)
  state.sea = felt.pile { cards = treasures, seen_by = 1, pack = 1, at = { 30, 1 } }
  state.boat = felt.pile { cards = divers, at = false }
  state.hands = felt.hands(state.boat, deal.seats, HAND_SIZE)
  state.dives = felt.piles(deal.seats, { seen_by = "everyone" })
  state.ashore = felt.pile { seen_by = "everyone", at = false }
  state.gold = felt.list(deal.seats, 0)
  state.turn = felt.next(1, deal.round - 1)
end

function game.moves(state, seat, offer)
  for _, card in ipairs(state.hands[seat]) do offer("play", card) end
end

function game.on.play(state, seat, card)
  state.hands[seat]:move(card, state.dives[seat])
  if not state.deepest or card.depth >= state.dives[state.deepest]:top().depth then state.deepest = seat end
  state.turn = felt.next(seat)
  if #state.dives[state.turn] == 0 then return end

  local winner, treasure = state.deepest, state.sea:top()
  felt.tell(winner, "brought up the " .. treasure.name)
  felt.pause()
  if treasure.gold > 0 then felt.cue("found", winner, treasure.gold) end
  state.gold[winner] = state.gold[winner] + treasure.gold
  state.sea:deal(state.ashore)
  for _, dive in ipairs(state.dives) do dive:move_all(state.ashore) end
  state.turn, state.deepest = winner, nil
end

function game.outcome(state)
  if #state.hands[state.turn] == 0 then return { scores = state.gold } end
end

function game.badges(_, card)
  return card.gold and { text = card.gold, color = "tan", at = "bottom_right", meaning = card.gold .. " gold" }
end

function game.note(state, seat)
  return "Gold {gold}" .. state.gold[seat]
end

-- For the bots: send a deep diver for a rich treasure.
function game.appeal(state, _, _, card)
  return -math.abs(card.depth - state.sea:top().gold - 2)
end

return game
