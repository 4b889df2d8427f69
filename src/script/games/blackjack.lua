-- Bet your chips against the dealer: hit, stand, double or split, and do not pass 21.
local game = felt.game {
  name = "Blackjack",
  seats = 1,
  rounds = 20,
  opening_total = 100,
  tools_at = { 254, 184, 64, 13 },
  -- The dealer looks at the hidden card, and shows it at once if it makes 21.
  verbs = { bet = { tells = true } },
  cues = { paid = { text = "+#", sparks = "gold", sound = "coin" }, bust = { text = "Bust", color = "rose", shake = 2 } },
}

local LEAST_BET, MOST_BET = 10, 1000000
local DEALER_STANDS = 17

game.help = [[
Get nearer to 21 than the dealer, without passing it. A court card is 10, and an ace is 1 or 11. The dealer draws to 16, and stands on 17.

A win pays the bet, and 21 with your first two cards pays 3 to 2. {gold}Double{/} doubles the bet for one last card. {gold}Split{/} makes two hands of a pair.

You have 20 deals. Leave with more than you came with.]]

---@param card Card
---@return integer
local function worth(card)
  return math.min(card.rank, 10)
end

---A hand's count, and whether an ace is 11 in it.
---@param hand Pile
---@return integer, boolean
local function count(hand)
  local sum = hand:sum(worth)
  local is_soft = sum <= 11 and hand:find(function(card) return card.rank == 1 end) ~= nil
  return is_soft and sum + 10 or sum, is_soft
end

function game.deal(state, deal)
  state.shoe = felt.pile { cards = felt.shuffled(felt.deck(2)), at = { 266, 8 } }
  state.dealer = felt.pile { seen_by = 1, at = { 82, 8 }, layout = "row" }
  state.hand = felt.pile { seen_by = "everyone", at = { 82, 132 }, layout = "row", drag = false }
  -- After a split, the hand that is waiting or has been played.
  state.other = felt.pile { seen_by = "everyone", at = { 2, 132 }, layout = "row", width = 76 }
  state.chips, state.bet, state.other_bet = deal.totals[1], 0, 0
  state.number = deal.round
  if state.chips < LEAST_BET then state.won = 0 end
end

function game.moves(state, _, offer)
  local hand = state.hand
  local most = math.min(state.chips // LEAST_BET * LEAST_BET, MOST_BET)
  if state.bet == 0 then return offer("bet", felt.between(LEAST_BET, most, LEAST_BET)) end
  offer("hit")
  offer("stand")
  if #hand == 2 and state.chips >= 2 * state.bet + state.other_bet then
    offer("double")
    if #state.other == 0 and worth(hand[1]) == worth(hand[2]) then offer("split") end
  end
end

---@param state State
---@param hand Pile
---@return boolean
local function is_natural(state, hand)
  return #hand == 2 and count(hand) == 21 and (hand == state.dealer or #state.other == 0)
end

---@param state State
---@param hand Pile
---@param bet integer
---@return integer
local function winnings(state, hand, bet)
  local own, dealers = count(hand), count(state.dealer)
  if is_natural(state, hand) then return is_natural(state, state.dealer) and 0 or bet * 3 // 2 end
  if own > 21 or (dealers <= 21 and dealers > own) then return -bet end
  return own == dealers and 0 or bet
end

---@param state State
local function settle(state)
  state.dealer.seen_by = "everyone"
  felt.pause()
  local has_rival = count(state.hand) <= 21 or (#state.other > 0 and count(state.other) <= 21)
  while has_rival and not is_natural(state, state.hand) and count(state.dealer) < DEALER_STANDS do
    state.shoe:deal(state.dealer)
    felt.pause()
  end
  felt.tell("The dealer has " .. count(state.dealer))
  state.won = winnings(state, state.hand, state.bet) + winnings(state, state.other, state.other_bet)
  felt.tell(1, state.won > 0 and "won " .. state.won or state.won < 0 and "lost " .. -state.won or "broke even")
  if state.won > 0 then felt.cue("paid", state.hand, state.won) end
end

---Goes on to the second hand of a split, or else to the dealer.
---@param state State
local function finish_hand(state)
  local own = count(state.hand)
  felt.tell(1, (own > 21 and "went bust with " or "finished on ") .. own)
  if own > 21 then felt.cue("bust", state.hand) end
  if #state.other ~= 1 then return settle(state) end
  felt.pause()
  local waiting = state.other:remove(state.other[1])
  state.hand:move_all(state.other)
  state.hand:add(waiting)
  state.bet, state.other_bet = state.other_bet, state.bet
  felt.tell(1, "took up the second hand")
  state.shoe:deal(state.hand)
  if count(state.hand) == 21 then finish_hand(state) end
end

function game.on.bet(state, _, amount)
  state.bet = amount
  state.shoe:deal(state.hand, 2)
  state.shoe:deal(state.dealer, 2)
  if is_natural(state, state.hand) or is_natural(state, state.dealer) then settle(state) end
end

function game.on.hit(state)
  state.shoe:deal(state.hand)
  if count(state.hand) >= 21 then finish_hand(state) end
end

game.on.stand = finish_hand

function game.on.double(state)
  state.bet = 2 * state.bet
  state.shoe:deal(state.hand)
  finish_hand(state)
end

function game.on.split(state, seat)
  state.hand:deal(state.other)
  state.other_bet = state.bet
  game.on.hit(state, seat)
end

function game.outcome(state)
  if state.won then return { scores = { state.won } } end
end

function game.ending(_, match)
  local chips = match.totals[1]
  if chips < LEAST_BET or match.is_at_usual_end then return { winners = chips > match.opening_totals[1] and { 1 } or {} } end
end

function game.prompt(state)
  return state.bet == 0 and "Place your bet" or "You have " .. count(state.hand)
end

function game.status(state)
  local chips = state.chips + (state.won or -state.bet - state.other_bet)
  return "Chips: {gold}" .. chips .. "{/}\nDeal " .. state.number .. " of " .. game.rounds
end

function game.draw(state)
  local other = #state.other > 1 and "First hand: " .. count(state.other) or ""
  return {
    { text = "Blackjack pays 3 to 2. The dealer stands on 17", at = { 160, 74 }, color = "mist", centered = true },
    { text = other, at = { 4, 122 }, color = "mist" },
  }
end

function game.chips(state)
  return { name = "Bet", at = { 270, 160 }, amount = state.bet + state.other_bet }
end

-- For hints and bots: the usual strategy, in short, and the least bet.
function game.appeal(state, _, verb, amount)
  if verb == "bet" then return -amount end
  local own, is_soft = count(state.hand)
  local shown = worth(state.dealer:top())
  local is_weak = shown >= 2 and shown <= 6
  if verb == "split" then return (own == 16 or state.hand[1].rank == 1) and 3 or -1 end
  if verb == "double" then return (own == 11 or (own == 10 and shown >= 2 and shown <= 9)) and 2 or -1 end
  local should_stand = own >= (is_soft and 18 or is_weak and 13 or 17)
  return should_stand == (verb == "stand") and 1 or 0
end

return game
