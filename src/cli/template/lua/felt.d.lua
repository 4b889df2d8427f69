---@meta
-- What a felt320 script can use, for an editor. The game does not read this file.

---A seat's number, from 1.
---@alias Seat integer
---`{ x, y }` on the 320x200 screen, or `{ width, height }`.
---@alias Pair integer[]
---@alias Color "ink"|"night"|"dusk"|"slate"|"mist"|"cream"|"white"|"gold"|"red"|"rose"|"yellow"|"green"|"lime"|"blue"|"sky"|"tan"|string
---A file in the game's folder, or what `felt.pixels` gives.
---@alias Picture string|{ pixels: string }

---A card. It cannot be changed. One of your own has the fields that you gave it.
---@class Card
---@field name string such as "hearts-queen"
---@field suit string "clubs", "diamonds", "hearts", "spades" or "joker"
---@field rank integer 1 for an ace, to 13 for a king
---@field color string "red" or "black"
---@field hidden boolean? true for a card that the viewer cannot see
---@field [string] any

---@class PileFields
---@field cards? Card[] what it starts with, bottom first
---@field seen_by? "nobody"|"everyone"|"owner"|integer who sees its faces; a number shows that many from the top
---@field at? Pair|Pair[]|"front"|false where it lies; false is off the screen
---@field layout? "stack"|"row"|"column"|"fan"|"grid"
---@field width? integer
---@field height? integer
---@field card_size? Pair
---@field face_down? boolean drawn face down, even to those who may know its cards
---@field drag? boolean whether its cards can be dragged
---@field name? string what it is called, if not by its place in the state
---@field pack? integer the bots swap hidden cards only among the piles of one pack

---A list of cards, bottom first, that knows who may see it.
---@class Pile: PileFields
---@field [integer] Card
local Pile = {}

---The last card, or nil if there is none.
---@return Card
function Pile:top() end

---Puts cards that are in no pile on top.
---@param cards Card|Card[]
function Pile:add(cards) end

---Takes a card out. It must be in a pile again by the end of the move.
---@param card Card
---@return Card
function Pile:remove(card) end

---Moves a card to the top of another pile.
---@param card Card
---@param to Pile
---@return Card
function Pile:move(card, to) end

---Moves cards from the top, one by one, while there are any. Returns the last.
---@param to Pile
---@param count? integer 1 unless it is given
---@return Card
function Pile:deal(to, count) end

---Moves every card, and keeps their order.
---@param to Pile
function Pile:move_all(to) end

function Pile:shuffle() end

---Takes a card out of the game.
---@param card Card
function Pile:destroy(card) end

---@param card Card
---@return boolean
function Pile:has(card) end

---The first card that passes `test`, or nil.
---@param test fun(card: Card): any
---@return Card
function Pile:find(test) end

---@param test fun(card: Card): any
---@return Card[]
function Pile:filter(test) end

---@param test fun(card: Card): any
---@return integer
function Pile:count(test) end

---@param worth fun(card: Card): number
---@return integer
function Pile:sum(worth) end

---The first card that is worth most, and its place. One whose worth is nil or false is passed over.
---@param worth fun(card: Card): number|false|nil
---@return Card, integer
function Pile:best(worth) end

---One round: piles, numbers, text, cards that are in piles, and tables of those.
---@class State
---@field turn Seat? who is asked for a move; with nil, everyone is
---@field seats integer
---@field options table<string, any>
---@field [string] any

---@class Deal
---@field seats integer
---@field round integer from 1
---@field totals integer[] by seat
---@field options table<string, any>
---@field is_online boolean

---@class Outcome
---@field winner? Seat|false
---@field winners? Seat[]
---@field points? integer for each winner
---@field scores? integer[] by seat
---@field low? boolean whether the lowest score is the best

---@class Match
---@field totals integer[] by seat
---@field rounds integer how many have been played
---@field target integer
---@field opening_totals integer[] what each seat sat down with
---@field is_at_usual_end boolean whether `target` or `rounds` would end it now

---@class Ending
---@field winner? Seat|false
---@field winners? Seat[]
---@field bonuses? [string, integer[]][]

---@class Verb
---@field past? string such as "slew"
---@field wording? string what follows it, such as "{target} for {card}"
---@field select? integer how many cards are chosen, and then sent together
---@field secret? boolean the others are told only the verb
---@field aside? boolean it is not waited for
---@field tells? boolean by the rules, its result tells something of hidden cards

---@class Cue
---@field text? string floats up, with # for the amount
---@field color? Color
---@field sparks? Color
---@field shake? integer
---@field card? "shake"|"pop"
---@field sound? "call"|"coin"|"deal"|"draw"|"lose"|"play"|"refuse"|"shuffle"|"tick"|"win"|string

---@class CardFields
---@field name string
---@field copies? integer how many `felt.deck()` has
---@field text? string
---@field kind? string
---@field faction? string
---@field cost? integer|string
---@field attack? integer|string
---@field defence? integer|string
---@field picture? Picture
---@field ground? Color behind its pixels
---@field [string] any

---@alias Badge string|number|{ text: string|number, color?: Color, at?: "top_left"|"top_right"|"bottom_left"|"bottom_right"|"above", meaning?: string }
---@alias Chips { seat: Seat, amount: integer }|{ name?: string, at: Pair, amount: integer }
---@alias Drawing { text?: string|number, rect?: integer[], picture?: string, at?: Pair, color?: Color, centered?: boolean, large?: boolean }
---After its verb, an offer has any of: a card; a card to aim at; a pile, a `felt.seat`, a word or a number; a `felt.between`.
---@alias Offer fun(verb: string, ...: any)

---@class GameFields
---@field name string
---@field id? string keeps its saves apart from other games' on a shared web host
---@field version? integer raise it when old saves should no longer open
---@field seats? integer|integer[] a number, or the fewest and the most
---@field target? integer the total that ends a match
---@field rounds? integer
---@field opening_total? integer
---@field teams? integer
---@field undo? boolean
---@field options? { name: string, label?: string, values?: any[] }[]
---@field verbs? table<string, Verb>
---@field deal_tells? boolean
---@field open_chance? boolean
---@field cards? CardFields[]|any a list, or a spreadsheet's name
---@field art? string
---@field card_size? Pair
---@field back? Picture
---@field backdrop? Picture
---@field cast? { name: string, picture: Picture }[]
---@field pictures? table<string, Picture>
---@field cues? table<string, Cue>
---@field help? string|string[]
---@field score_rows? [string, fun(state: State, seat: Seat): string|number][]
---@field status_at? Pair
---@field tools_at? integer[]

---@class Game: GameFields
---@field deal fun(state: State, deal: Deal, last: State?) sets a round up
---@field moves fun(state: State, seat: Seat, offer: Offer) offers a seat its moves
---@field on table<string, fun(state: State, seat: Seat, ...: any)> for each verb, makes the move
---@field outcome fun(state: State): Outcome? says when a round is over
---@field ending? fun(state: State, match: Match): Ending|boolean|nil
---@field is_out? fun(state: State, seat: Seat): boolean?
---@field refusal? fun(state: State, seat: Seat, card: Card): string?
---@field race? fun(state: State): { pass: string, seconds?: number, secret?: boolean }?
---@field conceal? fun(state: State, viewer: Seat?)
---@field imagine? fun(state: State, viewer: Seat?)
---@field appeal? fun(state: State, seat: Seat, verb: string, ...: any): number?
---@field could_hold? fun(state: State, seat: Seat, card: Card): boolean
---@field estimate? fun(state: State, seat: Seat): number
---@field carried_worth? fun(state: State, seat: Seat): number
---@field prompt? fun(state: State, seat: Seat): string?
---@field note? fun(state: State, seat: Seat): string|number|nil
---@field status? fun(state: State): string?
---@field sort? fun(card: Card): integer
---@field group? fun(state: State, seat: Seat, cards: Card[]): Card[][]?
---@field badges? fun(state: State, card: Card): Badge|Badge[]|nil
---@field sideways? fun(state: State, card: Card): boolean?
---@field chips? fun(state: State): Chips|Chips[]|nil
---@field draw? fun(state: State): Drawing|Drawing[]|nil
---@field draw_over? fun(state: State): Drawing|Drawing[]|nil

felt = { suits = { "clubs", "diamonds", "hearts", "spades" } }

---@param fields GameFields
---@return Game
function felt.game(fields) end

---New cards: the 52, or each of `game.cards` as many times as it has `copies`.
---@param packs? integer
---@return Card[]
function felt.deck(packs) end

---One new card.
---@param name string
---@return Card
function felt.card(name) end

---@param fields? PileFields
---@return Pile
function felt.pile(fields) end

---@param count integer
---@param fields? PileFields
---@return Pile[]
function felt.piles(count, fields) end

---A hand for each seat, which only its owner sees.
---@param stock Pile
---@param seats integer
---@param size integer
---@param fields? PileFields
---@return Pile[]
function felt.hands(stock, seats, size, fields) end

---A shuffled copy of a list.
---@generic T
---@param list T[]
---@return T[]
function felt.shuffled(list) end

---A list of `value`, or of what that gives for each place if it is a function.
---@param count integer
---@param value any
---@return any[]
function felt.list(count, value) end

---The seat to the left, or that many steps round the table.
---@param seat Seat
---@param steps? integer
---@return Seat
function felt.next(seat, steps) end

---A seat as the target of an offer.
---@param seat Seat
---@return table
function felt.seat(seat) end

---An amount for the player to choose, in an offer.
---@param least integer
---@param most integer
---@param step? integer
---@return table
function felt.between(least, most, step) end

---A picture, from rows of letters with spaces or line ends between them. `.` is clear, and the colours are
---k ink, n night, d dusk, s slate, m mist, c cream, w white, o gold, y yellow, r red, p rose, g green, l lime, b blue, a sky and t tan.
---@param rows string
---@return Picture
function felt.pixels(rows) end

---Says something to everyone. With a seat, the sentence begins with its name.
---@param seat Seat
---@param text string
---@overload fun(text: string)
function felt.tell(seat, text) end

---Shows one of `game.cues`.
---@param name string
---@param at? Card|Pile|Seat
---@param amount? integer
function felt.cue(name, at, amount) end

---Lets the players see the table as it is now, before the move goes on.
function felt.pause() end

---Shows a card to everyone, who then remember it.
---@param card Card
function felt.reveal(card) end

---@param list any[]
---@param wanted any
---@return boolean
function felt.has(list, wanted) end

---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T
function felt.find(list, test) end

---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T[]
function felt.filter(list, test) end

---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return integer
function felt.count(list, test) end

---@generic T
---@param list T[]
---@param worth? fun(item: T): number
---@return integer
function felt.sum(list, worth) end

---The first item that is worth most, and its place.
---@generic T
---@param list T[]
---@param worth? fun(item: T): number|false|nil
---@return T, integer
function felt.best(list, worth) end
