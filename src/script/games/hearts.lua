-- For four: pass three, then avoid hearts and the queen of spades, or take them all.
local game = felt.game {
  name = "Hearts",
  seats = 4,
  target = 100,
  options = { { name = "no_passing" } },
  verbs = { pass = { select = 3 } },
}

local ALL_POINTS = 26
-- How many seats to the left the cards go, round by round.
local PASSES = { 1, 3, 2, 0 }
local DIRECTIONS = { "left", "across", "right" }
local SUIT_ORDER = { clubs = 0, diamonds = 20, spades = 40, hearts = 60 }

game.help = [[
Take as few points as you can. Each {rose}heart{/} is 1, and the {gold}queen of spades{/} is 13. Take all 26, and the others get 26 each.

First pass three cards: left, then right, then across, then not at all.

The two of clubs leads. Follow suit if you can; the highest of the suit led takes the trick and leads next. No points on the first trick, and no leading hearts until a point has been played.

When someone reaches 100, the lowest score wins.]]

---@param card Card
---@return integer
local function height(card)
  return (card.rank + 11) % 13
end

---@param card Card
---@return integer
local function points(card)
  return card.suit == "hearts" and 1 or card.name == "spades-queen" and 13 or 0
end

---@param card Card
---@return boolean
local function is_opener(card)
  return card.name == "clubs-2"
end

---@param state State
local function finish_passing(state)
  for giver, passed in ipairs(state.passed) do passed:move_all(state.hands[felt.next(giver, state.pass)]) end
  state.pass = 0
  for seat, hand in ipairs(state.hands) do
    if hand:find(is_opener) then state.turn = seat end
  end
end

function game.deal(state, deal)
  state.hands = felt.hands(felt.pile { cards = felt.shuffled(felt.deck()) }, 4, 13)
  state.passed = felt.piles(4, { seen_by = "owner", face_down = true })
  state.trick = felt.piles(4, { seen_by = "everyone" })
  state.won = felt.piles(4, { at = false })
  state.pass = deal.options.no_passing and 0 or PASSES[(deal.round - 1) % 4 + 1]
  state.tricks = 0
  state.points = felt.list(4, 0)
  -- The suits that each seat has shown it lacks.
  state.lacks = felt.list(4, function() return {} end)
  if state.pass == 0 then finish_passing(state) end
end

---The cards that may be played from `hand`, and why no others may.
---@param state State
---@param hand Pile
---@return Card[], string
local function playable(state, hand)
  local best, cards, reason = state.best, {}, "Follow suit"
  if best then cards = hand:filter(function(card) return card.suit == best.suit end) end
  if best and #cards == 0 and state.tricks == 0 then
    cards, reason = hand:filter(function(card) return points(card) == 0 end), "No points on the first trick"
  elseif not best and state.tricks == 0 then
    cards, reason = hand:filter(is_opener), "The two of clubs leads"
  elseif not best and not state.is_broken then
    cards, reason = hand:filter(function(card) return card.suit ~= "hearts" end), "Hearts are not broken yet"
  end
  return #cards > 0 and cards or hand, reason
end

function game.moves(state, seat, offer)
  if state.pass == 0 then
    for _, card in ipairs((playable(state, state.hands[seat]))) do offer("play", card) end
  elseif #state.passed[seat] < 3 then
    for _, card in ipairs(state.hands[seat]) do offer("pass", card) end
  end
end

function game.refusal(state, seat)
  return select(2, playable(state, state.hands[seat]))
end

function game.on.pass(state, seat, card)
  state.hands[seat]:move(card, state.passed[seat])
  if felt.find(state.passed, function(passed) return #passed < 3 end) then return end
  felt.pause()
  finish_passing(state)
  felt.reveal(state.hands[state.turn]:find(is_opener))
end

---@param state State
local function take_trick(state)
  local winner, taken = state.leader, felt.sum(state.trick, function(played) return points(played[1]) end)
  felt.tell(winner, taken == 0 and "took the trick" or "took the trick: " .. taken .. " against")
  state.points[winner] = state.points[winner] + taken
  felt.pause()
  for _, played in ipairs(state.trick) do played:move_all(state.won[winner]) end
  state.turn, state.best, state.leader = winner, nil, nil
  state.tricks = state.tricks + 1
  if state.tricks == 13 and felt.has(state.points, ALL_POINTS) then
    felt.tell("All 26 in one hand: the moon is shot!")
  end
end

function game.on.play(state, seat, card)
  state.hands[seat]:move(card, state.trick[seat])
  state.is_broken = state.is_broken or points(card) > 0
  local best = state.best
  if best and card.suit ~= best.suit then
    state.lacks[seat][best.suit] = true
  elseif not best or height(card) > height(best) then
    state.best, state.leader = card, seat
  end
  state.turn = felt.next(seat)
  if #state.trick[state.turn] > 0 then take_trick(state) end
end

function game.outcome(state)
  if state.tricks < 13 then return nil end
  local is_moon = felt.has(state.points, ALL_POINTS)
  local function score(seat) return is_moon and ALL_POINTS - state.points[seat] or state.points[seat] end
  return { scores = felt.list(4, score), low = true }
end

function game.sort(card)
  return SUIT_ORDER[card.suit] and SUIT_ORDER[card.suit] + height(card) or 0
end

function game.prompt(state, seat)
  if state.pass > 0 then return "Choose three to pass " .. DIRECTIONS[state.pass] end
  if not state.best then return "Your lead" end
  local led = state.best.suit
  local can_follow = state.hands[seat]:find(function(card) return card.suit == led end)
  return can_follow and "Follow " .. led or "You have no " .. led .. ": shed a card"
end

function game.note(state, seat)
  return "{:heart} " .. state.points[seat]
end

function game.could_hold(state, seat, card)
  return not state.lacks[seat][card.suit]
end

-- For the bots: lead low from short suits, spend high cards while that is safe, then duck, and shed danger.
function game.appeal(state, seat, verb, card)
  local best, suit, own, cost = state.best, card.suit, height(card), points(card)
  local danger = own + cost + (suit == "spades" and own >= 10 and 8 or 0)
  if best and state.tricks == 0 then return danger end
  if best and best.suit == suit then
    if own < height(best) then return 50 + danger end
    local is_safe = #state.trick[felt.next(seat)] > 0 or (state.tricks < 6 and suit ~= "spades")
    return is_safe and own - 2 * cost or -danger
  end
  local length = state.hands[seat]:count(function(other) return other.suit == suit end)
  if not best and verb == "play" then return -danger - 6 * length end
  return danger + 8 * math.min(cost, 1) - 3 * length
end

return game
