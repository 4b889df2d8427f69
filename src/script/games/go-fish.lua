-- Ask a friend for a fish that you hold, remember what they ask for, and collect all four.
local game = felt.game {
  name = "Go Fish",
  seats = { 2, 5 },
  -- The answer tells everyone what the other hand held, and a book shows its cards.
  verbs = { ask = { wording = "{target} for {card}", tells = true } },
  cues = { book = { text = "A book!", sparks = "sky", sound = "coin" } },
  deal_tells = true,
}

game.help = [[
Choose a card, and ask someone for it. If they have any, you get them all and ask again. If not, {gold}go fish{/}: draw a card, and the turn passes.

All four of a kind are a {gold}book{/}. When all the books are made, whoever has most wins.]]

-- In these shapes x is the creature's own colour.
local FISH = "....xx...... ..xxxxxx...x .xxxxxxxx.xx xwkxxxxxxxx. xxxxxxxxxxx. .cccccccx.xx ..cccccc...x ....xx......"
local CRAB = "xx........xx x.x.w..w.x.x .xx.k..k.xx. ..xxxxxxxx.. .xxxxxxxxxx. x.xxccccxx.x .x.xxxxxx.x. x..x....x..x"
local JELLY = "...xxxxxx... ..xwwxxxxx.. .xwxxxxxxxx. .xxkxxxxkxx. .xxxxxxxxxx. ..c.c..c.c.. .c..c.c...c. ..c.c..c.c.."
local WHALE = "..a.a....... ...a.....x.x .xxxxx....x. xxxxxxx...x. xkxxxxxx.xx. xxxxxxxxxxx. cccccxxxxx.. .ccccccx...."
local STAR = ".....xx..... .....xx..... xxxxxxxxxxxx .xxxkxxkxxx. ...xxxxxx... ..xxxccxxx.. ..xxx..xxx.. .xx......xx."

game.cards = {}
for _, kind in ipairs {
  { "Carp", FISH, "o", "blue" }, { "Cod", FISH, "m", "dusk" }, { "Pike", FISH, "l", "green" },
  { "Tuna", FISH, "b", "sky" }, { "Crab", CRAB, "r", "gold" }, { "Jelly", JELLY, "p", "night" },
  { "Orca", WHALE, "n", "mist" }, { "Whale", WHALE, "m", "slate" }, { "Star", STAR, "y", "red" },
} do
  local picture = felt.pixels((kind[2]:gsub("x", kind[3])))
  table.insert(game.cards, { name = kind[1], copies = 4, picture = picture, ground = kind[4] })
end

---Lays down any book that `seat` has, and draws a card for a hand that is empty.
---@param state State
---@param seat integer
local function tidy(state, seat)
  local hand = state.hands[seat]
  for _, card in ipairs { table.unpack(hand) } do
    local alike = hand:filter(function(own) return own.name == card.name end)
    if #alike == 4 then
      for _, own in ipairs(alike) do hand:move(own, state.books[seat]) end
      felt.tell(seat, "made a book of " .. card.name)
      felt.cue("book", seat)
    end
  end
  if #hand == 0 and state.pond:deal(hand) then state.lacks[seat] = {} end
end

function game.deal(state, deal)
  state.pond = felt.pile { cards = felt.shuffled(felt.deck()) }
  state.hands = felt.hands(state.pond, deal.seats, deal.seats < 4 and 6 or 5)
  state.books = felt.piles(deal.seats, { seen_by = "everyone", at = false, name = "books" })
  -- What each seat has shown that it holds, and that it lacks.
  state.holds = felt.list(deal.seats, function() return {} end)
  state.lacks = felt.list(deal.seats, function() return {} end)
  state.turn = 1
end

function game.moves(state, seat, offer)
  for other, hand in ipairs(state.hands) do
    if other ~= seat and #hand > 0 then
      for _, card in ipairs(state.hands[seat]) do offer("ask", card, felt.seat(other)) end
    end
  end
end

function game.on.ask(state, seat, card, other)
  local hand, theirs = state.hands[seat], state.hands[other]
  local given = theirs:filter(function(own) return own.name == card.name end)
  felt.reveal(card)
  state.holds[seat][card.name], state.holds[other][card.name] = true, nil
  state.lacks[other][card.name] = true
  for _, own in ipairs(given) do felt.reveal(theirs:move(own, hand)) end
  felt.tell(other, #given > 0 and "handed over " .. #given or "said: go fish!")
  if #given == 0 then
    if state.pond:deal(hand) then state.lacks[seat] = {} end
    state.turn = felt.next(seat)
  end
  felt.pause()
  tidy(state, seat)
  tidy(state, other)
  for _ = 1, state.seats do
    if #state.hands[state.turn] == 0 then state.turn = felt.next(state.turn) end
  end
end

function game.outcome(state)
  if felt.find(state.hands, function(hand) return #hand > 0 end) then return nil end
  return { scores = felt.list(state.seats, function(seat) return #state.books[seat] // 4 end) }
end

function game.note(state, seat)
  return "Cards " .. #state.hands[seat] .. "\nBooks {gold}" .. #state.books[seat] // 4
end

-- The bots imagine only hands that fit what has been said, and ask where they have heard of a card.
function game.could_hold(state, seat, card)
  return not state.lacks[seat][card.name]
end

function game.appeal(state, _, _, card, other)
  return state.holds[other][card.name] and 1 or state.lacks[other][card.name] and -1 or 0
end

return game
