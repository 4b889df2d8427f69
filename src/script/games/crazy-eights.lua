-- Match the suit or the rank, and be first to empty your hand. Eights are wild.
local game = felt.game { name = "Crazy Eights", seats = { 2, 5 }, target = 100 }

local WILD = 8
local HAND_SIZE = 5

game.help = [[
Play a card of the same suit or rank as the top one, or draw. An {gold}eight{/} goes on anything, and names the suit.

The first to go out scores the cards that the others hold: 50 for an eight, 10 for a court card, and the rest as they are numbered.]]

function game.deal(state, deal)
  state.stock = felt.pile { cards = felt.shuffled(felt.deck()) }
  state.hands = felt.hands(state.stock, deal.seats, HAND_SIZE)
  state.discards = felt.pile { seen_by = "everyone" }
  state.suit = state.stock:deal(state.discards).suit
  state.passes = 0
  state.turn = felt.next(1, deal.round - 1)
end

function game.moves(state, seat, offer)
  local rank, can_play = state.discards:top().rank, false
  for _, card in ipairs(state.hands[seat]) do
    if card.rank == WILD then
      for _, suit in ipairs(felt.suits) do offer("play", card, suit) end
      can_play = true
    elseif card.suit == state.suit or card.rank == rank then
      offer("play", card)
      can_play = true
    end
  end
  if #state.stock > 0 then
    offer("draw", state.stock)
  elseif not can_play then
    offer("pass")
  end
end

function game.on.play(state, seat, card, suit)
  state.hands[seat]:move(card, state.discards)
  state.suit = suit or card.suit
  state.passes = 0
  state.turn = felt.next(seat)
end

function game.on.draw(state, seat)
  state.stock:deal(state.hands[seat])
end

function game.on.pass(state, seat)
  state.passes = state.passes + 1
  state.turn = felt.next(seat)
end

---@param card Card
---@return integer
local function points(card)
  return card.rank == WILD and 50 or math.min(card.rank, 10)
end

function game.outcome(state)
  for seat, hand in ipairs(state.hands) do
    if #hand == 0 then
      return { winner = seat, points = felt.sum(state.hands, function(other) return other:sum(points) end) }
    end
  end
  if state.passes == state.seats then return {} end
end

function game.status(state)
  return "Suit: {gold}" .. state.suit
end

function game.refusal(state)
  return "Play " .. state.suit .. ", the same rank, or an eight"
end

-- For the bots: shed from your longest suit, and keep the eights back.
function game.appeal(state, seat, verb, card, suit)
  if verb ~= "play" then return -20 end
  local wanted = suit or card.suit
  return state.hands[seat]:count(function(own) return own.suit == wanted end) - (suit and 15 or 0)
end

return game
