-- A deck-builder for two to four. Play a card for what it does, or keep it to pay with.
local game = felt.game {
  name = "Bazaar",
  seats = { 2, 4 },
  verbs = { buy = { tells = true } },
  cues = {
    fame = { text = "+#", sparks = "gold", sound = "coin" },
    robbed = { text = "-#", color = "rose", shake = 2 },
  },
}

local FAME_TO_WIN = 25
local LAST_NIGHT = 25
local HAND_SIZE = 4
local STALLS = 4

game.help = [[
Be the most famous trader in the bazaar. On your turn {gold}play{/} any of your cards for what they say, and then {gold}buy{/} one card from the market, or {gold}rest{/}.

You pay with the cards that you did {gold}not{/} play: each is worth the coins on its brown badge. What you buy joins your deck, and you draw four more.

When someone has 25 fame, or after 25 nights, the others finish the night. The most famous wins. Right-click or hold a card to read it.]]

-- What cards can do

---@param state State
---@param seat integer
---@param count integer
local function draw(state, seat, count)
  local deck = state.decks[seat]
  for _ = 1, count do
    if #deck == 0 then
      state.discards[seat]:move_all(deck)
      deck:shuffle()
    end
    deck:deal(state.hands[seat])
  end
end

---@param state State
---@param seat integer
---@param fame integer
local function gain(state, seat, fame)
  state.fame[seat] = state.fame[seat] + fame
  felt.cue("fame", seat, fame)
end

---The most famous of the other seats.
---@param state State
---@param seat integer
---@return integer
local function rival_of(state, seat)
  local others = felt.list(state.seats - 1, function(steps) return felt.next(seat, steps) end)
  return (felt.best(others, function(other) return state.fame[other] end))
end

-- The cards. `fame` is gained by playing one, `effect` is whatever else it does, and `liking` guides the bots.

game.cards = {
  {
    name = "Copper", copies = 0, coins = 1, ground = "night",
    picture = felt.pixels "..tttt.. .toottt. totttttt tottkttt ttttkttt tttttttt .tttttt. ..tttt..",
  },
  {
    name = "Gossip", copies = 0, coins = 1, fame = 1, text = "Gain 1 fame.", ground = "dusk",
    picture = felt.pixels ".cccccc. cccccccc ckckckcc cccccccc .cccccc. ..cc.... .cc..... .c......",
  },
  {
    name = "Silver", copies = 6, cost = 3, coins = 3, liking = 4, ground = "night",
    picture = felt.pixels "..mmmm.. .mwwmmm. mwmmmmms mwmssmms mmmssmms mmmmmmms .mmmmms. ..ssss..",
  },
  {
    name = "Gold", copies = 3, cost = 5, coins = 5, liking = 5, ground = "night",
    picture = felt.pixels "..oooo.. .oyyooo. oyooooot oyottoot ooottoot ooooooot .ooooot. ..tttt..",
  },
  {
    name = "Broom", copies = 3, cost = 2, coins = 1, liking = 2, ground = "slate",
    text = "Remove a Copper in your discards from the game. Draw a card.",
    picture = felt.pixels "......t. .....t.. ....t... ...t.... .yrr.... yyyr.... yyyy.... y.y.....",
    effect = function(state, seat)
      local discards = state.discards[seat]
      local copper = discards:find(function(card) return card.name == "Copper" end)
      if copper then discards:destroy(copper) end
      draw(state, seat, 1)
    end,
  },
  {
    name = "Tea", copies = 5, cost = 3, coins = 1, fame = 1, liking = 5, ground = "green",
    text = "Gain 1 fame. Draw a card.",
    picture = felt.pixels "..m.m... .m.m.... ........ wttttww. wwwwww.w wawawww. .wwww... cccccc..",
    effect = function(state, seat) draw(state, seat, 1) end,
  },
  {
    name = "Lamp", copies = 5, cost = 3, coins = 2, fame = 2, liking = 5, text = "Gain 2 fame.", ground = "dusk",
    picture = felt.pixels "...tt... ..t..t.. .rrrrrr. .ryyyyr. .rywwyr. .ryyyyr. .rrrrrr. ...oo...",
  },
  {
    name = "Camel", copies = 4, cost = 4, coins = 2, liking = 5, text = "Draw two cards.", ground = "blue",
    picture = felt.pixels "......oo ..o...ok .ooo..o. oooooo.o oooooo.. o.o.oo.. o.o.o.o. t.t.t.t.",
    effect = function(state, seat) draw(state, seat, 2) end,
  },
  {
    name = "Spice", copies = 4, cost = 4, coins = 2, liking = 6, ground = "slate",
    text = "Gain 1 fame for each card that you have played this turn, this one too.",
    picture = felt.pixels "...r.... ..rrp... .rrrrp.o rrrrrroo tttttooo .ttt.ttt ......t. ........",
    effect = function(state, seat) gain(state, seat, #state.played) end,
  },
  {
    name = "Thief", copies = 3, cost = 5, coins = 2, fame = 2, liking = 7, ground = "red",
    text = "Gain 2 fame. Your most famous rival loses 2.",
    picture = felt.pixels "..nnnn.. .nnnnnn. nnccccnn nkwkkwkn nnccccnn .nnnnnn. nnnnnnnn nnnoonnn",
    effect = function(state, seat)
      local rival = rival_of(state, seat)
      local lost = math.min(2, state.fame[rival])
      state.fame[rival] = state.fame[rival] - lost
      if lost > 0 then felt.cue("robbed", rival, lost) end
    end,
  },
  {
    name = "Rug", copies = 4, cost = 6, coins = 3, fame = 4, liking = 8, text = "Gain 4 fame.", ground = "night",
    picture = felt.pixels "c.c..c.c rrrrrrrr roooooor robyybor robyybor roooooor rrrrrrrr c.c..c.c",
  },
  {
    name = "Genie", copies = 2, cost = 8, coins = 3, fame = 5, liking = 10, ground = "dusk",
    text = "Gain 5 fame. Draw a card.",
    picture = felt.pixels "...pp... ..aaaa.. ..akak.. aaaaaaaa a.aaaa.a ...aa... o...a..o .oooooo.",
    effect = function(state, seat) draw(state, seat, 1) end,
  },
}

-- The rules

function game.deal(state, deal)
  local seats = deal.seats
  state.caravan = felt.pile { cards = felt.shuffled(felt.deck()), at = false }
  state.market = felt.pile { seen_by = "everyone", layout = "row", at = { 82, 51 }, card_size = { 37, 50 } }
  state.played = felt.pile { seen_by = "everyone", layout = "row", at = { 82, 104 }, card_size = { 25, 33 } }
  state.caravan:deal(state.market, STALLS)
  state.decks, state.hands, state.discards = {}, {}, {}
  for seat = 1, seats do
    -- A seat's cards are a pack of their own, so the bots never imagine them in another's deck.
    local cards = felt.list(8, function(place) return felt.card(place <= 6 and "Copper" or "Gossip") end)
    state.decks[seat] = felt.pile { cards = felt.shuffled(cards), pack = seat, at = false }
    state.hands[seat] = felt.pile { seen_by = "owner", pack = seat }
    state.discards[seat] = felt.pile { seen_by = "everyone", pack = seat, at = false, name = "discards" }
    draw(state, seat, HAND_SIZE)
  end
  state.fame = felt.list(seats, 0)
  state.night, state.turn = 1, 1
end

---@param card Card
---@return integer
local function coins(card)
  return card.coins
end

function game.moves(state, seat, offer)
  local hand = state.hands[seat]
  for _, card in ipairs(hand) do
    if card.fame or card.effect then offer("play", card) end
  end
  local purse = hand:sum(coins)
  for _, card in ipairs(state.market) do
    if card.cost <= purse then offer("buy", card) end
  end
  offer("rest")
end

function game.refusal(state, seat, card)
  if not state.market:has(card) then return "That is only money: keep it to buy with" end
  return "That costs " .. card.cost .. ", and you hold " .. state.hands[seat]:sum(coins)
end

function game.on.play(state, seat, card)
  state.hands[seat]:move(card, state.played)
  if card.fame then gain(state, seat, card.fame) end
  if card.effect then card.effect(state, seat) end
end

---@param state State
---@param seat integer
local function end_turn(state, seat)
  state.played:move_all(state.discards[seat])
  state.hands[seat]:move_all(state.discards[seat])
  felt.pause()
  draw(state, seat, HAND_SIZE)
  state.turn = felt.next(seat)
  if state.turn == 1 then
    state.is_over = state.night == LAST_NIGHT or math.max(table.unpack(state.fame)) >= FAME_TO_WIN
    state.night = state.night + (state.is_over and 0 or 1)
  end
end

function game.on.buy(state, seat, card)
  state.market:move(card, state.discards[seat])
  state.caravan:deal(state.market)
  end_turn(state, seat)
end

-- A market that nobody buys from moves on, so that dear cards cannot block it.
function game.on.rest(state, seat)
  if #state.caravan > 0 then
    state.market:destroy(state.market[1])
    state.caravan:deal(state.market)
  end
  end_turn(state, seat)
end

function game.outcome(state)
  if state.is_over then return { scores = state.fame } end
end

-- The table

function game.prompt(state, seat)
  return "Play, then buy. Coins in hand: {gold}" .. state.hands[seat]:sum(coins)
end

function game.note(state, seat)
  return "Fame {gold}" .. state.fame[seat]
end

function game.status(state)
  return "Night " .. state.night
end

function game.badges(state, card)
  if state.played:has(card) then return nil end
  local badge = { text = card.coins, color = "tan", at = "above", meaning = "worth " .. card.coins }
  if state.market:has(card) then badge.at, badge.meaning = "bottom_right", "costs " .. card.cost .. ", " .. badge.meaning end
  return badge
end

function game.sort(card)
  return (card.fame or card.effect) and 0 or 1
end

-- The bots

-- Play what draws or gives fame, Spice last; keep Gossip to pay with at first; then buy the best.
function game.appeal(state, _, verb, card)
  if verb == "rest" then return 0 end
  if verb == "buy" then return card.liking + (card.fame or 0) * state.night / 10 end
  if card.name == "Gossip" and state.night < 7 then return -1 end
  return card.name == "Spice" and 50 or 60
end

-- How a seat stands where a bot stops looking ahead.
function game.estimate(state, seat)
  return state.fame[seat] - state.fame[rival_of(state, seat)]
end

return game
