// felt320: a card table for retro games. docs/c.md shows it in use.
//
// - Set a struct's `size` to its sizeof, and what you do not use to zero. That goes for those that
//   are filled in for you, too. It lets a later library add fields.
// - Text is UTF-8 and ends in a zero. No pointer is kept after a call, but for a drop rule's.
// - A handle stays on the thread that made it. Only a mixer and sounds may be shared.
// - A call that fails changes nothing, but a game whose script has failed stays stopped.

#ifndef FELT320_H
#define FELT320_H

// Made by cbindgen from src/ffi/c. Change those files, not this one.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The card shows its back.
#define FELT_CARD_FACE_DOWN 1

// It stands a little out of the row, as one that can be played.
#define FELT_CARD_RAISED 2

// It is in shade, as one that cannot. This overrides FELT_CARD_RAISED.
#define FELT_CARD_DIMMED 4

// It has an outline in the accent colour.
#define FELT_CARD_GLOWING 8

// It is turned a quarter clockwise, as one that has been used.
#define FELT_CARD_SIDEWAYS 16

// Where on its card a badge goes. Several in one place lie in a column.
#define FELT_TOP_RIGHT 0

#define FELT_TOP_LEFT 1

#define FELT_BOTTOM_LEFT 2

#define FELT_BOTTOM_RIGHT 3

#define FELT_ABOVE 4

// The version of the interface. It stays the same while programs built with an earlier header work.
#define FELT_VERSION 1

// In the place of a seat.
#define FELT_NOBODY 255

// A round is dealt. The amount is its number, from 1.
#define FELT_DEAL 16

// A seat has made a move, whose verb is the name.
#define FELT_MOVE 17

// A card has come into sight, in the pile of that name.
#define FELT_CARD 18

// The rules have told something.
#define FELT_NEWS 19

// The rules have marked a moment, such as Blackjack's "bust". It has no words.
#define FELT_CUE 20

// A round is over. The seat is its winner, and the amount the player's score in it.
#define FELT_ROUND_OVER 21

// The match is over. The seat is its winner, and the amount the player's total.
#define FELT_MATCH_OVER 22

// The left mouse button is down, or a finger is.
#define FELT_LEFT_DOWN 1

// The right mouse button is down.
#define FELT_RIGHT_DOWN 2

// There is no pointer: it has left the window, or the finger has lifted.
#define FELT_NO_POINTER 4

// The pointer is a finger, so a first tap lifts a card and a second clicks it.
#define FELT_FINGER 8

// A key is one of these, or its character, such as 'd'.
#define FELT_KEY_BACKSPACE 8

#define FELT_KEY_TAB 9

#define FELT_KEY_ENTER 13

#define FELT_KEY_ESCAPE 27

#define FELT_KEY_SPACE 32

#define FELT_KEY_DELETE 127

#define FELT_KEY_LEFT 1114112

#define FELT_KEY_RIGHT 1114113

#define FELT_KEY_UP 1114114

#define FELT_KEY_DOWN 1114115

#define FELT_KEY_HOME 1114116

#define FELT_KEY_END 1114117

#define FELT_KEY_PAGE_UP 1114118

#define FELT_KEY_PAGE_DOWN 1114119

// In a FeltPress, these stand for the mouse's buttons going down, and coming up.
#define FELT_LEFT_BUTTON 1179648

#define FELT_RIGHT_BUTTON 1179649

#define FELT_LEFT_BUTTON_UP 1179650

#define FELT_RIGHT_BUTTON_UP 1179651

// How well the bots play.
#define FELT_LEVEL_NORMAL 0

#define FELT_LEVEL_EASY 1

#define FELT_LEVEL_HARD 2

#define FELT_LEVEL_RANDOM 3

// Last Card's house rules, which work in any combination.
#define FELT_RULE_STACKING 1

#define FELT_RULE_SEVEN_ZERO 2

#define FELT_RULE_JUMP_IN 4

#define FELT_RULE_DRAW_TO_MATCH 8

#define FELT_RULE_FORCED_PLAY 16

#define FELT_RULE_NO_BLUFFING 32

// There is no Hint button.
#define FELT_GAME_NO_HINT 1

// Your own picture shows in place of the felt.
#define FELT_GAME_SEE_THROUGH 2

// There is no pause menu, so it is for you to let the player leave.
#define FELT_GAME_NO_PAUSE 4

// No scores show: the next round is dealt after a moment, and after the last the game closes.
#define FELT_GAME_NO_RESULTS 8

// A win brings no confetti.
#define FELT_GAME_NO_CONFETTI 16

// The players have no plates.
#define FELT_GAME_NO_PLATES 32

// A game that is usually played to a score is one round.
#define FELT_GAME_ONE_ROUND 64

// How fast a game's cards move, until the player chooses.
#define FELT_SPEED_NORMAL 0

#define FELT_SPEED_SLOW 1

#define FELT_SPEED_FAST 2

#define FELT_SPEED_VERY_FAST 3

// The bytes red, green, blue and alpha. Alpha is premultiplied, or may be unused.
#define FELT_RGBA 0

// The bytes blue, green, red and alpha: 0xAARRGGBB on a little-endian machine.
#define FELT_BGRA 1

// A uint16_t with five bits of red, six of green and five of blue.
#define FELT_RGB565 2

// A byte that is a place in a palette.
#define FELT_INDEXED 3

// Text in the title font.
#define FELT_TEXT_LARGE 1

// Text with a shadow.
#define FELT_TEXT_SHADOW 2

// Text with its middle at x.
#define FELT_TEXT_CENTER 4

// Text that ends at x.
#define FELT_TEXT_RIGHT 8

// Nothing happened in this frame. Treat a kind that you do not know likewise.
#define FELT_NOTHING 0

// A card was clicked, or Enter was pressed on it.
#define FELT_CLICKED 1

// A card was right-clicked, or I was pressed on it.
#define FELT_INSPECTED 2

// An empty zone or a target was clicked.
#define FELT_SLOT_CLICKED 3

// Cards were dropped where the rule allows. They fly back unless you move them.
#define FELT_DROPPED 4

// Cards were dropped where it forbids. They fly back and shake.
#define FELT_REFUSED 5

// The spread, along `edge`. It is centred in the rectangle if one is given, or else in the table's area or a
// 320x200 screen.
#define FELT_HAND 0

// Backs along `edge` likewise, which take no input. They keep inside a rectangle that is less than two cards deep,
// and shrink if they must, unless it is at the picture's edge.
#define FELT_OPPONENT 1

// An arc whose middle card has its centre at (x, y).
#define FELT_FAN 2

// A pile with its corner at (x, y).
#define FELT_PILE 3

// A column from (x, y), from which runs are dragged. It closes up to fit the picture, or a height that is more
// than a card's.
#define FELT_CASCADE 4

// Whole cards side by side in the rectangle.
#define FELT_ROW 5

// Rows and columns in the rectangle.
#define FELT_GRID 6

// A rectangle of your own picture, such as an enemy, to drop cards on or to click.
#define FELT_TARGET 7

// The sides of the screen.
#define FELT_EDGE_BOTTOM 0

#define FELT_EDGE_TOP 1

#define FELT_EDGE_LEFT 2

#define FELT_EDGE_RIGHT 3

// The zone shows only backs.
#define FELT_ZONE_FACE_DOWN 1

// It ignores all input.
#define FELT_ZONE_INERT 2

// The player chooses where in it a card goes.
#define FELT_ZONE_REORDERABLE 4

// Its cards can be clicked, but not dragged.
#define FELT_ZONE_FIXED 8

// What every function that can fail returns. After a failure, felt_error() says more.
typedef enum FeltStatus {
  FELT_OK = 0,
  // A pointer that is needed is NULL.
  FELT_NULL_POINTER = 1,
  // A value is out of range, a struct's size is wrong, or text is not UTF-8.
  FELT_INVALID = 2,
  // A buffer is too short.
  FELT_SHORT_BUFFER = 3,
  // The table has no such zone.
  FELT_NO_ZONE = 4,
  // There is no such card or picture.
  FELT_NOT_FOUND = 5,
  // A file, or a saved game, cannot be read.
  FELT_BAD_FILE = 6,
  // A drop rule has tried to do more to its own table than list cards.
  FELT_BUSY = 7,
  // A fault in this library. Free the handle that was in use.
  FELT_BUG = 8,
  // A game in Lua has a mistake, or this library was built without Lua.
  FELT_BAD_SCRIPT = 9,
} FeltStatus;

// Pictures by name. A table or a game takes its own copy, so art may be freed straight after.
typedef struct FeltArt FeltArt;

// A font at one size. A game takes its own copy.
typedef struct FeltFont FeltFont;

// A game, at 320x200, inside your loop.
typedef struct FeltGame FeltGame;

// Mixes sounds into your buffer. Any thread may use it, so your audio callback can.
typedef struct FeltMixer FeltMixer;

// A sound or a piece of music. It may be freed while it plays.
typedef struct FeltSound FeltSound;

// Zones of cards, with their motion and the player's handling of them.
typedef struct FeltTable FeltTable;

// Your own picture, all of which must have been painted or cleared. Pixels that nothing is drawn on keep
// their exact value.
typedef struct FeltSurface {
  size_t size;
  void *pixels;
  // How many bytes there are at `pixels`.
  size_t length;
  // The bytes from one row to the next; 0 if there are none between.
  size_t stride;
  int32_t width;
  int32_t height;
  // For FELT_INDEXED, `palette_count` colours as 0xRRGGBB. They may change in any frame.
  const uint32_t *palette;
  uint32_t palette_count;
  // The places that may be drawn with: `usable_count` from `first_usable`, or with 0, all from there.
  uint32_t first_usable;
  uint32_t usable_count;
  // FELT_RGBA, FELT_BGRA, FELT_RGB565 or FELT_INDEXED.
  uint32_t format;
} FeltSurface;

// A counter, or any small label, that goes where its card goes.
typedef struct FeltBadge {
  // A number, or a little markup: "{:heart}12".
  const char *text;
  // Its ground, as 0xRRGGBB; 0 for red.
  uint32_t color;
  // FELT_TOP_RIGHT and so on.
  uint32_t corner;
} FeltBadge;

// A part of your picture.
typedef struct FeltRect {
  int32_t x;
  int32_t y;
  int32_t width;
  int32_t height;
} FeltRect;

// Something that has happened in a game, as the player saw it. Its text is never NULL, though it may be empty,
// and is good until the game's next event is taken.
typedef struct FeltGameEvent {
  size_t size;
  // The game's own word for it.
  const char *name;
  const char *card;
  // A sentence: "Greta played the ace of hearts".
  const char *words;
  // FELT_MOVE and so on, or FELT_NOTHING if there are no more.
  uint32_t kind;
  // Who did it, or FELT_NOBODY.
  uint32_t seat;
  int32_t amount;
  uint32_t reserved;
} FeltGameEvent;

// How a match stands, as far as it has been shown.
typedef struct FeltStanding {
  size_t size;
  uint32_t seats;
  // From 1.
  uint32_t round;
  // Whose turn it is, or FELT_NOBODY.
  uint32_t turn;
  // Each seat's total or chips, over the rounds that have ended.
  int32_t scores[10];
  uint32_t hand_sizes[10];
  uint32_t reserved;
} FeltStanding;

// How a match has ended.
typedef struct FeltOutcome {
  size_t size;
  // Whether the player has left the table, so that it is time to go back to your game.
  uint8_t closed;
  // Whether the match was played to its end. Until then, the rest is 0.
  uint8_t finished;
  // Whether the player won.
  uint8_t won;
  // The winner's seat, or FELT_NOBODY.
  uint8_t winner;
  // The winner's total, or with no winner, the player's.
  int32_t points;
  // Everyone's total, by seat.
  int32_t scores[10];
} FeltOutcome;

// One of your own colours, as 0xRRGGBB. A table has "accent", for the cursor, the selection and the zone that a
// drop would go to; "allowed"; "refused"; "dimmed", which such a card is multiplied by; "shadow"; "slot" and
// "slot_edge". A game also has "panel", "button" and "text".
typedef struct FeltColor {
  const char *name;
  uint32_t color;
} FeltColor;

// A match, and how it looks. The player has seat 0, and bots the rest.
typedef struct FeltGameSetup {
  size_t size;
  uint64_t seed;
  // How many play; 0 for the game's usual number.
  uint32_t seats;
  // One of FELT_LEVEL_*.
  uint32_t level;
  // The score that ends the match; 0 for the game's own. With neither `game` nor `script`, 0 is one round.
  uint32_t target;
  // For Last Card, any of FELT_RULE_*.
  uint32_t rules;
  // Any of FELT_GAME_*.
  uint32_t flags;
  // The cast: `name_count` names of up to 40 characters, from seat 0 on.
  uint32_t name_count;
  const char *const *names;
  // NULL, or any of: faces under their cards' names, and a "back"; a "backdrop"; frames, such as "panel" and
  // "button"; and for a name, a portrait "Greta" and moods "Greta-think", "Greta-happy" and "Greta-upset".
  const struct FeltArt *art;
  // "last-card", "crazy-eights", "blackjack", "go-fish", "hearts", "bazaar", or the path of a .lua file or of a
  // folder with game.lua. With neither this nor `script`, it is Last Card.
  const char *game;
  // The text of a game in Lua, in place of `game`.
  const char *script;
  // NULL, or the game's own options as a JSON object.
  const char *options;
  // NULL, or cards for the top of the first deal's piles, as JSON: {"hand-0": ["spades-ace"]}.
  const char *deal;
  // What the first `chip_count` seats sit down with, in place of the game's own figure.
  const int32_t *chips;
  size_t chip_count;
  // `color_count` colours of your own.
  const struct FeltColor *colors;
  size_t color_count;
  // NULL, or the font of all text.
  const struct FeltFont *font;
  // NULL, or another for titles.
  const struct FeltFont *title_font;
  // One of FELT_SPEED_*.
  uint32_t speed;
  uint32_t reserved;
} FeltGameSetup;

// A key or a button that has gone down since the last frame. A button that is no longer held is let go where it
// was pressed, unless a later press says where it came up.
typedef struct FeltPress {
  uint32_t key;
  // For a button, where the pointer was.
  int32_t x;
  int32_t y;
} FeltPress;

// The mouse and the keys as they are now, and what has been pressed since the last frame. Double clicks and
// repeats follow from that. What is held is enough by itself, but loses a click that is quicker than a frame.
typedef struct FeltInput {
  size_t size;
  // The pointer, in the surface's pixels.
  int32_t x;
  int32_t y;
  // Any of FELT_LEFT_DOWN, FELT_RIGHT_DOWN, FELT_NO_POINTER and FELT_FINGER.
  uint32_t flags;
  // The wheel's notches since the last frame; positive is down.
  int32_t wheel;
  // The keys that are held, and 0 in the other places.
  uint32_t keys[8];
  // In the order that they came, and then zeros. Clear them after each frame.
  struct FeltPress presses[32];
} FeltInput;

// The spread's five constants. Where NULL is given for them, they are 275, 12, 20, 47 and 172.
typedef struct FeltSpreadParams {
  size_t size;
  int32_t max_width;
  int32_t min_gap;
  int32_t max_gap;
  int32_t card_width;
  int32_t y;
  int32_t reserved;
} FeltSpreadParams;

// A hand, laid out. Card i has its top left corner at (x + i * gap, y).
typedef struct FeltSpread {
  size_t size;
  int32_t gap;
  int32_t width;
  int32_t x;
  int32_t y;
  // How many of the cards fit.
  size_t visible;
} FeltSpread;

// A place for cards. With only its size set, it is a hand along the bottom.
typedef struct FeltZone {
  size_t size;
  // FELT_HAND, FELT_PILE and so on.
  uint32_t kind;
  int32_t x;
  int32_t y;
  int32_t width;
  int32_t height;
  // One of FELT_EDGE_*.
  uint32_t edge;
  // Any of FELT_ZONE_*.
  uint32_t flags;
  // How many cards clicks can select at once.
  uint32_t selectable;
  // A hand's constants, or NULL.
  const struct FeltSpreadParams *spread;
} FeltZone;

// What the player asked for.
typedef struct FeltEvent {
  size_t size;
  // The card; for a run, its first.
  uint64_t key;
  // FELT_CLICKED, FELT_DROPPED and so on.
  uint32_t kind;
  // Where the card is.
  uint32_t zone;
  uint32_t index;
  // For a drop: how many cards, and where they would go.
  uint32_t count;
  uint32_t to;
  uint32_t to_index;
} FeltEvent;

// Says whether a drop is allowed. It is asked about each zone while a card is carried, so it
// should change nothing, though it may list the table's cards. It must return, and not jump or throw.
typedef bool (*FeltDropRule)(const struct FeltEvent *drop, void *user);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes art from a built-in set, or with NULL, empty art.
//
//   "last-card"  47x73: "red-0" to "blue-9", "red-skip", "red-reverse", "red-draw-two", "wild",
//                "wild-four" and "back"
//   "standard"   41x55: "clubs-2" to "spades-ace", "hearts-queen", "joker-red" and "back"
//   "narrow"     the same at 35x47
//   "cast"       24x24 portraits, such as "fox-calm"
//   "ui"         "felt" at 320x200, frames and icons
enum FeltStatus felt_art_new(const char *built_in, struct FeltArt **art);

// Reads art from a folder of pictures, a manifest, a sheet's JSON or XML, or one picture.
enum FeltStatus felt_art_load(const char *path, struct FeltArt **art);

// Adds a picture, or replaces the one of that name. `rgba` has straight alpha, and is copied.
enum FeltStatus felt_art_add(struct FeltArt *art,
                             const char *name,
                             const uint8_t *rgba,
                             size_t length,
                             int32_t width,
                             int32_t height);

// Fills `colors` with `count` colours, as 0xRRGGBB, that suit a table with this art: for the part
// of your palette that you keep for the cards. 64 are enough for the built-in decks.
enum FeltStatus felt_art_palette(const struct FeltArt *art, uint32_t *colors, size_t count);

// Draws one picture with its top left corner at (x, y).
enum FeltStatus felt_art_draw(const struct FeltArt *art,
                              const char *name,
                              const struct FeltSurface *surface,
                              int32_t x,
                              int32_t y);

// Frees art. Like every function that frees, it ignores NULL.
void felt_art_free(struct FeltArt *art);

// Says what the card with `key` looks like. Each physical card has a key of its own. `name` is its
// picture; without such a picture it gets a plain face with that name, and with NULL it is
// forgotten. `flags` are any of FELT_CARD_*.
enum FeltStatus felt_table_set_card(struct FeltTable *table, uint64_t key, const char *name, uint32_t flags);

// Gives a card up to 16 badges, in place of those that it has.
enum FeltStatus felt_table_set_badges(struct FeltTable *table,
                                      uint64_t key,
                                      const struct FeltBadge *badges,
                                      size_t count);

// Says which cards are in a zone, bottom first. Those that were elsewhere fly over. Call it in
// every frame, or only on a change.
enum FeltStatus felt_table_show(struct FeltTable *table, uint32_t zone, const uint64_t *keys, size_t count);

// Lists the cards in a zone. `count` is set even if there is too little room. A drop rule may call it.
enum FeltStatus felt_table_cards(const struct FeltTable *table,
                                 uint32_t zone,
                                 uint64_t *keys,
                                 size_t capacity,
                                 size_t *count);

// Lists the selected cards, likewise.
enum FeltStatus felt_table_selected(const struct FeltTable *table,
                                    uint64_t *keys,
                                    size_t capacity,
                                    size_t *count);

// Selects these cards, and no others.
enum FeltStatus felt_table_select(struct FeltTable *table, const uint64_t *keys, size_t count);

// Tells what a card covers of your picture now. That is all zeros if it is in no zone, or is scrolled out of sight.
enum FeltStatus felt_table_rect_of(struct FeltTable *table,
                                   uint64_t key,
                                   struct FeltRect *rect);

// Tells whether a card is under the pointer or the keyboard's cursor, and if so, which.
enum FeltStatus felt_table_hovered(struct FeltTable *table, bool *found, uint64_t *key);

// Shakes a card, to say no.
enum FeltStatus felt_table_shake(struct FeltTable *table, uint64_t key);

// The FELT_VERSION that the library was built with.
uint32_t felt_version(void);

// The cause of this thread's latest failure. Never NULL, and good until the next failure.
const char *felt_error(void);

// Takes the oldest event that you have yet to hear of. Call it after each update, until the kind is FELT_NOTHING.
// The latest 1,000 are kept.
enum FeltStatus felt_game_event(struct FeltGame *game,
                                struct FeltGameEvent *event);

// Tells how the match stands.
enum FeltStatus felt_game_standing(const struct FeltGame *game, struct FeltStanding *standing);

// Tells whether the match has ended, and how.
enum FeltStatus felt_game_outcome(const struct FeltGame *game, struct FeltOutcome *outcome);

// Lists the player's moves now, such as "play hearts-ace". "bet 10..90/10" stands for any amount from 10 to 90 in
// steps of 10. "next round" leaves the scores, and "continue" closes anything else that holds play up. The list is
// good until the next one of this game's.
enum FeltStatus felt_game_legal(struct FeltGame *game,
                                const char *const **moves,
                                size_t *count);

// Makes one of those moves. Give an amount as in "bet 30"; a whole range stands for its least.
enum FeltStatus felt_game_act(struct FeltGame *game, const char *move_text);

// Makes a font of `size` pixels, from 4 to 16, from the bytes of a TrueType or OpenType file. A game's rows
// are laid out for capitals of 5 to 7 pixels.
enum FeltStatus felt_font_decode(const uint8_t *bytes, size_t length, int32_t size, struct FeltFont **font);

// Frees a font.
void felt_font_free(struct FeltFont *font);

// Deals a match.
enum FeltStatus felt_game_new(const struct FeltGameSetup *setup, struct FeltGame **game);

// Writes the match as it stands, in a few kilobytes. `length` is set even if there is too little room.
enum FeltStatus felt_game_save(const struct FeltGame *game, uint8_t *bytes, size_t capacity, size_t *length);

// Goes on with a saved match. `setup` may be NULL, or the one that it began with: a save has no art, colours,
// fonts, flags or speed, so those are taken from there. So is `game` or `script`, if one is set.
enum FeltStatus felt_game_load(const uint8_t *bytes,
                               size_t length,
                               const struct FeltGameSetup *setup,
                               struct FeltGame **game);

// Plays one frame, `dt` seconds after the last. The pointer counts from the game's top left corner.
// Its sounds go to `mixer`. Both `input` and `mixer` may be NULL.
enum FeltStatus felt_game_update(struct FeltGame *game,
                                 const struct FeltInput *input,
                                 double dt,
                                 struct FeltMixer *mixer);

// Draws the latest frame with its top left corner at (x, y).
enum FeltStatus felt_game_draw(const struct FeltGame *game,
                               const struct FeltSurface *surface,
                               int32_t x,
                               int32_t y);

// Fills `colors` with `count` colours, as 0xRRGGBB, that suit this game as it is dressed: for the part of your
// palette that you keep for it. 128 are enough for the built-in games.
enum FeltStatus felt_game_palette(const struct FeltGame *game,
                                  uint32_t *colors,
                                  size_t count);

// Frees a game.
void felt_game_free(struct FeltGame *game);

// Makes a built-in sound: "deal", "play", "draw", "shuffle", "call", "win", "lose", "refuse", "coin",
// "tick", or the music "lounge".
enum FeltStatus felt_sound_new(const char *built_in, struct FeltSound **sound);

// Makes a sound from the bytes of a WAV or Ogg Vorbis file.
enum FeltStatus felt_sound_decode(const uint8_t *bytes, size_t length, struct FeltSound **sound);

// Frees a sound.
void felt_sound_free(struct FeltSound *sound);

// Makes a stereo mixer for `rate` frames a second.
enum FeltStatus felt_mixer_new(uint32_t rate, struct FeltMixer **mixer);

// Plays a sound once, at a volume from 0 to 1.
enum FeltStatus felt_mixer_play(struct FeltMixer *mixer, const struct FeltSound *sound, float volume);

// Loops music, fading over from any other. NULL fades the music out.
enum FeltStatus felt_mixer_play_music(struct FeltMixer *mixer, const struct FeltSound *music, float volume);

// Overwrites `count` samples with what comes next: left, right, left, right.
enum FeltStatus felt_mixer_fill_s16(struct FeltMixer *mixer, int16_t *samples, size_t count);

// The same, from -1 to 1.
enum FeltStatus felt_mixer_fill_f32(struct FeltMixer *mixer, float *samples, size_t count);

// Frees a mixer. Stop your audio callback first.
void felt_mixer_free(struct FeltMixer *mixer);

// Lays out a hand of `count` cards. `params` may be NULL.
enum FeltStatus felt_spread(const struct FeltSpreadParams *params, size_t count, struct FeltSpread *spread);

// Draws a line of text with the top of its capitals at y. `color` is 0xRRGGBB, and `flags` are
// any of FELT_TEXT_*.
enum FeltStatus felt_text_draw(const char *text,
                               const struct FeltSurface *surface,
                               int32_t x,
                               int32_t y,
                               uint32_t color,
                               uint32_t flags);

// Measures a line of text.
enum FeltStatus felt_text_width(const char *text, uint32_t flags, int32_t *width);

// Makes a table with no zones. Its cards have the size that most of the art has.
enum FeltStatus felt_table_new(const struct FeltArt *art, struct FeltTable **table);

// Adds a zone. Zones are numbered from 0 as they are added; `id` gets the number, or may be NULL.
enum FeltStatus felt_table_add_zone(struct FeltTable *table, const struct FeltZone *zone, uint32_t *id);

// Changes a zone. Its cards move to their new places.
enum FeltStatus felt_table_set_zone(struct FeltTable *table, uint32_t id, const struct FeltZone *zone);

// Keeps the table to a part of your picture: its zones count from that corner, and nothing is drawn or clicked
// outside it. The pointer is still in the surface's pixels. With NULL it has the whole picture again.
enum FeltStatus felt_table_set_area(struct FeltTable *table,
                                    const struct FeltRect *area);

// Changes some of the colours of the table's own marks.
enum FeltStatus felt_table_set_colors(struct FeltTable *table, const struct FeltColor *colors, size_t count);

// Sets the speed of all motion, from 0.1 to 20; 1 is normal.
enum FeltStatus felt_table_set_speed(struct FeltTable *table, float speed);

// Sets the drop rule, which is given `user`. With none, every drop is allowed.
enum FeltStatus felt_table_set_rule(struct FeltTable *table, FeltDropRule rule, void *user);

// Handles one frame's input, `dt` seconds after the last. At most one event comes of a frame;
// input that follows it waits for the next. `input` may be NULL.
enum FeltStatus felt_table_update(struct FeltTable *table,
                                  const struct FeltInput *input,
                                  double dt,
                                  struct FeltEvent *event);

// Makes the move of a FELT_DROPPED event, for a game that lets the table keep its lists. Any other
// event changes nothing.
enum FeltStatus felt_table_apply(struct FeltTable *table, const struct FeltEvent *event);

// Deals afresh: each card that is outside `pile` by the next frame flies out from it in its turn.
enum FeltStatus felt_table_deal(struct FeltTable *table, uint32_t pile);

// Tells whether cards are still on their way, so that an opponent can wait for them.
enum FeltStatus felt_table_is_moving(const struct FeltTable *table, bool *moving);

// Draws the zones and cards over your picture.
enum FeltStatus felt_table_draw(struct FeltTable *table, const struct FeltSurface *surface);

// Frees a table, unless it is called from that table's drop rule.
void felt_table_free(struct FeltTable *table);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* FELT320_H */
