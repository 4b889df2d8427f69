// The C library as a caller uses it, and misuses it. .ci/embedding runs it under valgrind.

#include <felt320.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                                  \
    do {                                                                                   \
        if (!(condition)) {                                                                \
            fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, felt_error());     \
            exit(1);                                                                       \
        }                                                                                  \
    } while (0)
#define OK(call) EXPECT((call) == FELT_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(felt_error(), words))

enum { WIDTH = 320, HEIGHT = 200, STRIDE = 333, LENGTH = STRIDE * (HEIGHT - 1) + WIDTH, HAND = 0, PILE = 1 };

static FeltTable *seven_cards(void) {
    FeltArt *art;
    FeltTable *table;
    FeltZone hand = {.size = sizeof hand};
    FeltZone pile = {.size = sizeof pile, .kind = FELT_PILE, .x = 136, .y = 55};
    uint64_t keys[7];
    uint32_t id = 9;
    OK(felt_art_new("last-card", &art));
    OK(felt_table_new(art, &table));
    felt_art_free(art);
    OK(felt_table_add_zone(table, &hand, NULL));
    OK(felt_table_add_zone(table, &pile, &id));
    EXPECT(id == PILE);
    for (int i = 0; i < 7; i++) {
        keys[i] = 100 + (uint64_t)i;
        OK(felt_table_set_card(table, keys[i], i == 6 ? "no such picture" : "red-7", 0));
    }
    OK(felt_table_show(table, HAND, keys, 7));
    return table;
}

// Drags the first card of the hand to the pile, and returns what came of it.
static FeltEvent drag(FeltTable *table) {
    const int32_t path[][3] = {{80, 190, 0}, {80, 190, 1}, {120, 140, 1}, {150, 80, 1}, {150, 80, 0}};
    FeltEvent event = {.size = sizeof event};
    for (int i = 0; i < 20; i++) {
        OK(felt_table_update(table, NULL, 0.1, &event));
    }
    for (int i = 0; i < 5; i++) {
        FeltInput input = {.size = sizeof input, .x = path[i][0], .y = path[i][1]};
        input.flags = path[i][2] ? FELT_LEFT_DOWN : 0;
        OK(felt_table_update(table, &input, 0.1, &event));
    }
    return event;
}

static void the_spread_is_the_formula(void) {
    FeltSpread hand = {.size = sizeof hand};
    OK(felt_spread(NULL, 13, &hand));
    EXPECT(hand.gap == 19 && hand.width == 275 && hand.x == 22 && hand.y == 172 && hand.visible == 13);
    FeltSpreadParams params = {.size = sizeof params, .max_width = 40, .min_gap = 1, .max_gap = 9, .card_width = 47};
    FAILS(felt_spread(&params, 3, &hand), FELT_INVALID, "card width");
}

static void structs_can_grow(void) {
    struct {
        FeltSpreadParams known;
        uint64_t later;
    } params = {{sizeof params, 275, 12, 20, 47, 172, 0}, 0};
    struct {
        FeltSpread known;
        uint64_t later;
    } hand = {{.size = sizeof hand}, 77};
    OK(felt_spread(&params.known, 1, &hand.known));
    EXPECT(hand.known.width == 47 && hand.known.size == sizeof hand && hand.later == 77);
    params.later = 1;
    FAILS(felt_spread(&params.known, 1, &hand.known), FELT_INVALID, "later version");
    hand.known.size = 0;
    FAILS(felt_spread(NULL, 1, &hand.known), FELT_INVALID, "sizeof");
}

static bool meddling_rule(const FeltEvent *drop, void *table) {
    EXPECT(drop->key == 100 && drop->zone == HAND);
    uint64_t keys[7];
    size_t count;
    OK(felt_table_cards(table, HAND, keys, 7, &count));
    EXPECT(count == 7 && keys[6] == 106);
    FAILS(felt_table_show(table, HAND, NULL, 0), FELT_BUSY, "drop rule");
    felt_table_free(table);
    return false;
}

static void a_drop_goes_by_the_rule(void) {
    FeltTable *table = seven_cards();
    OK(felt_table_set_rule(table, meddling_rule, table));
    EXPECT(drag(table).kind == FELT_REFUSED);
    OK(felt_table_set_rule(table, NULL, NULL));
    FeltEvent drop = drag(table);
    EXPECT(drop.kind == FELT_DROPPED && drop.key == 100 && drop.to == PILE && drop.count == 1);
    OK(felt_table_apply(table, &drop));
    uint64_t keys[6];
    size_t count;
    OK(felt_table_cards(table, PILE, keys, 6, &count));
    EXPECT(count == 1 && keys[0] == 100);
    FAILS(felt_table_cards(table, HAND, keys, 5, &count), FELT_SHORT_BUFFER, "6 cards");
    EXPECT(count == 6);
    OK(felt_table_set_card(table, 100, NULL, 0));
    OK(felt_table_cards(table, PILE, NULL, 0, &count));
    felt_table_free(table);
}

static void only_usable_places_are_drawn_with(void) {
    FeltTable *table = seven_cards();
    FeltArt *art;
    uint32_t palette[96] = {0x395c98};
    OK(felt_art_new("last-card", &art));
    OK(felt_art_palette(art, palette + 32, 64));
    felt_art_free(art);
    // On the heap and not a byte longer, so that valgrind sees any overrun.
    uint8_t *pixels = calloc(LENGTH, 1);
    FeltSurface surface = {sizeof surface, pixels, LENGTH, STRIDE, WIDTH, HEIGHT, palette, 96, 32, 0, FELT_INDEXED};
    OK(felt_table_draw(table, &surface));
    OK(felt_text_draw("Gr\xc3\xbc\xc3\x9f dich", &surface, 318, 196, 0xffffff, FELT_TEXT_CENTER));
    size_t drawn = 0;
    for (size_t i = 0; i < LENGTH; i++) {
        EXPECT(pixels[i] == 0 || (pixels[i] >= 32 && pixels[i] < 96 && i % STRIDE < WIDTH));
        drawn += pixels[i] != 0;
    }
    EXPECT(drawn > 167 * 27 && pixels[0] == 0);
    surface.length--;
    FAILS(felt_table_draw(table, &surface), FELT_SHORT_BUFFER, "holds 66586");
    surface.length++;
    surface.usable_count = 65;
    FAILS(felt_table_draw(table, &surface), FELT_INVALID, "palette of 96");
    surface.format = 44;
    FAILS(felt_table_draw(table, &surface), FELT_INVALID, "format 44");
    free(pixels);
    felt_table_free(table);
}

static void own_art_is_drawn_in_each_format(void) {
    const uint8_t red[] = {255, 0, 0, 255};
    const uint32_t formats[] = {FELT_RGBA, FELT_BGRA, FELT_RGB565};
    const uint16_t red_565 = 0xf800;
    uint8_t expected[3][4] = {{255, 0, 0, 255}, {0, 0, 255, 255}, {0, 0, 7, 7}};
    memcpy(expected[2], &red_565, 2);
    FeltArt *art;
    OK(felt_art_new(NULL, &art));
    OK(felt_art_add(art, "dot", red, 4, 1, 1));
    FAILS(felt_art_add(art, "dot", red, 4, 2, 1), FELT_SHORT_BUFFER, "4 bytes");
    for (int i = 0; i < 3; i++) {
        uint8_t pixel[4] = {7, 7, 7, 7};
        FeltSurface surface = {.size = sizeof surface, .pixels = pixel, .length = 4, .width = 1, .height = 1};
        surface.format = formats[i];
        OK(felt_art_draw(art, "dot", &surface, INT32_MAX, INT32_MIN));
        OK(felt_art_draw(art, "dot", &surface, 0, 0));
        EXPECT(memcmp(pixel, expected[i], 4) == 0);
        FAILS(felt_art_draw(art, "dash", &surface, 0, 0), FELT_NOT_FOUND, "dash");
    }
    felt_art_free(art);
}

static void mistakes_are_errors(void) {
    FeltTable *table = seven_cards();
    FeltArt *art = NULL;
    FeltMixer *mixer = NULL;
    FeltEvent event = {.size = sizeof event};
    FeltZone row = {.size = sizeof row, .kind = FELT_ROW};
    const uint64_t twins[] = {100, 100, 5};
    FAILS(felt_table_show(NULL, HAND, twins, 1), FELT_NULL_POINTER, "table");
    FAILS(felt_table_show(table, HAND, NULL, 1), FELT_NULL_POINTER, "keys");
    FAILS(felt_table_show(table, 2, twins, 1), FELT_NO_ZONE, "zone 2");
    FAILS(felt_table_show(table, HAND, twins, 2), FELT_INVALID, "twice");
    FAILS(felt_table_show(table, HAND, twins + 2, 1), FELT_NOT_FOUND, "key 5");
    FAILS(felt_table_deal(table, 2), FELT_NO_ZONE, "zone 2");
    FAILS(felt_table_add_zone(table, &row, NULL), FELT_INVALID, "0x0");
    FAILS(felt_table_set_card(table, 1, "\xff", 0), FELT_INVALID, "UTF-8");
    FAILS(felt_table_update(table, NULL, -1, &event), FELT_INVALID, "seconds");
    FAILS(felt_table_update(table, NULL, 0, NULL), FELT_NULL_POINTER, "event");
    FAILS(felt_table_draw(table, NULL), FELT_NULL_POINTER, "surface");
    FAILS(felt_art_new("tarot", &art), FELT_INVALID, "standard");
    FAILS(felt_art_load("no/such/folder", &art), FELT_BAD_FILE, "no/such/folder");
    FAILS(felt_mixer_new(0, &mixer), FELT_INVALID, "rate");
    EXPECT(!art && !mixer);
    felt_table_free(table);
    felt_table_free(NULL);
}

static int loudest(FeltMixer *mixer) {
    int16_t samples[256];
    int most = 0;
    OK(felt_mixer_fill_s16(mixer, samples, 256));
    for (int i = 0; i < 256; i++) {
        most = abs(samples[i]) > most ? abs(samples[i]) : most;
    }
    return most;
}

static void sound_is_pulled(void) {
    FeltMixer *mixer;
    FeltSound *coin;
    OK(felt_mixer_new(8000, &mixer));
    EXPECT(loudest(mixer) == 0);
    FAILS(felt_sound_decode((const uint8_t *)"junk", 4, &coin), FELT_BAD_FILE, "WAV");
    OK(felt_sound_new("coin", &coin));
    OK(felt_mixer_play(mixer, coin, 1));
    felt_sound_free(coin);
    EXPECT(loudest(mixer) > 1000);
    felt_mixer_free(mixer);
}

// It tries the next card, and draws: no way to win, but the round ends.
static void last_card_is_played_to_its_outcome(void) {
    const char *names[] = {"Rover", "Greta"};
    FeltGameSetup setup = {.size = sizeof setup, .seed = 3, .seats = 1, .names = names, .name_count = 2};
    FeltOutcome outcome = {.size = sizeof outcome};
    FeltGame *game;
    FeltMixer *mixer;
    FAILS(felt_game_new(&setup, &game), FELT_INVALID, "2 to 10");
    setup.seats = 2;
    OK(felt_game_new(&setup, &game));
    OK(felt_mixer_new(8000, &mixer));
    const uint32_t keys[] = {FELT_KEY_RIGHT, FELT_KEY_ENTER, 'd', FELT_KEY_ENTER, 'p'};
    int heard = 0;
    for (int frame = 0; frame < 4000 && !outcome.finished; frame++) {
        FeltInput input = {.size = sizeof input, .flags = FELT_NO_POINTER};
        input.keys[0] = frame % 4 ? 0 : keys[frame / 4 % 5];
        OK(felt_game_update(game, &input, 0.1, mixer));
        OK(felt_game_outcome(game, &outcome));
        heard |= loudest(mixer);
    }
    EXPECT(outcome.finished && heard && outcome.points > 0 && outcome.scores[outcome.winner] == outcome.points);
    EXPECT(outcome.won == (outcome.winner == 0));
    uint16_t *pixels = calloc(100 * 100, 2);
    FeltSurface surface = {sizeof surface, pixels, 100 * 100 * 2, 0, 100, 100, NULL, 0, 0, 0, FELT_RGB565};
    OK(felt_game_draw(game, &surface, 50, -50));
    EXPECT(pixels[49] == 0 && pixels[50] != 0);
    free(pixels);
    felt_game_free(game);
    felt_mixer_free(mixer);
}

static void a_table_lives_in_its_area_and_takes_a_quick_click(void) {
    FeltTable *table = seven_cards();
    const FeltRect area = {100, 40, 220, 120};
    const FeltColor cyan = {"accent", 0x00ffff};
    const FeltBadge badge = {"12", 0xff00ff, FELT_TOP_LEFT};
    const uint64_t chosen = 103;
    FeltZone row = {.size = sizeof row, .kind = FELT_ROW, .y = 70, .width = 220, .height = 73, .selectable = 2};
    OK(felt_table_set_area(table, &area));
    OK(felt_table_set_zone(table, HAND, &row));
    OK(felt_table_set_colors(table, &cyan, 1));
    OK(felt_table_set_speed(table, 20));
    OK(felt_table_set_badges(table, 106, &badge, 1));
    OK(felt_table_set_card(table, 106, "wild", FELT_CARD_SIDEWAYS));
    OK(felt_table_select(table, &chosen, 1));
    FeltEvent event = {.size = sizeof event};
    OK(felt_table_update(table, NULL, 0.1, &event));
    FeltRect rect;
    OK(felt_table_rect_of(table, 106, &rect));
    EXPECT(rect.width == 73 && rect.height == 47);
    OK(felt_table_rect_of(table, 100, &rect));
    EXPECT(rect.x == 100 && rect.y == 110);

    FeltInput input = {.size = sizeof input, .x = 110, .y = 130, .presses = {{FELT_LEFT_BUTTON, 110, 170}}};
    OK(felt_table_update(table, &input, 1, &event));
    EXPECT(event.kind == FELT_NOTHING);
    input.presses[0].y = 130;
    OK(felt_table_update(table, &input, 1, &event));
    bool found;
    uint64_t hovered, selected[2];
    size_t count;
    OK(felt_table_hovered(table, &found, &hovered));
    OK(felt_table_selected(table, selected, 2, &count));
    EXPECT(event.kind == FELT_CLICKED && event.key == 100 && found && hovered == 100 && count == 2);

    uint32_t *pixels = calloc(WIDTH * HEIGHT, 4);
    FeltSurface surface = {sizeof surface, pixels, WIDTH * HEIGHT * 4, 0, WIDTH, HEIGHT, NULL, 0, 0, 0, FELT_BGRA};
    OK(felt_table_draw(table, &surface));
    int marks = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        EXPECT(!pixels[i] || (i % WIDTH >= 100 && i / WIDTH >= 40 && i / WIDTH < 160));
        marks |= (pixels[i] == 0xff00ffff) | (pixels[i] == 0xffff00ff) << 1;
    }
    EXPECT(marks == 3);
    free(pixels);
    felt_table_free(table);
}

// Runs frames until an event of this kind comes.
static FeltGameEvent await(FeltGame *game, uint32_t kind) {
    FeltGameEvent event = {.size = sizeof event};
    for (int turn = 0; turn < 200; turn++) {
        OK(felt_game_event(game, &event));
        if (event.kind == kind) break;
        if (event.kind == FELT_NOTHING) OK(felt_game_update(game, NULL, 0.1, NULL));
    }
    EXPECT(event.kind == kind);
    return event;
}

static void blackjack_is_set_up_followed_and_saved(void) {
    const int32_t chips = 40;
    const FeltColor panel = {"panel", 0x201008};
    FeltGameSetup setup = {.size = sizeof setup, .game = "blackjack", .chips = &chips, .chip_count = 1};
    setup.deal = "{\"shoe\": [\"spades-king\", \"hearts-king\", \"clubs-10\", \"clubs-9\"]}";
    setup.colors = &panel;
    setup.color_count = 1;
    setup.flags = FELT_GAME_NO_RESULTS | FELT_GAME_NO_PAUSE;
    FeltGame *game;
    OK(felt_game_new(&setup, &game));
    const char *const *moves;
    size_t count;
    OK(felt_game_legal(game, &moves, &count));
    EXPECT(count == 1 && !strcmp(moves[0], "bet 10..40/10"));
    FAILS(felt_game_act(game, "hit"), FELT_INVALID, "bet 10..40/10");
    OK(felt_game_act(game, "bet 30"));
    FeltGameEvent bet = await(game, FELT_MOVE);
    EXPECT(bet.seat == 0 && bet.amount == 30 && !strcmp(bet.name, "bet") && !strcmp(bet.words, "You bet 30"));

    FAILS(felt_game_save(game, NULL, 0, &count), FELT_SHORT_BUFFER, "bytes");
    uint8_t *saved = malloc(count);
    OK(felt_game_save(game, saved, count, &count));
    felt_game_free(game);
    FAILS(felt_game_load(saved, count - 1, NULL, &game), FELT_BAD_FILE, "damaged");
    OK(felt_game_load(saved, count, &setup, &game));
    free(saved);
    OK(felt_game_act(game, "stand"));
    EXPECT(await(game, FELT_ROUND_OVER).amount == 30);
    EXPECT(await(game, FELT_DEAL).amount == 2);
    FeltStanding standing = {.size = sizeof standing};
    OK(felt_game_standing(game, &standing));
    EXPECT(standing.seats == 1 && standing.round == 2 && standing.turn == 0 && standing.scores[0] == 70);
    uint32_t palette[128];
    OK(felt_game_palette(game, palette, 128));
    EXPECT(palette[0] != palette[1]);
    felt_game_free(game);
}

static void a_wrong_setup_is_an_error(void) {
    FeltGame *game = NULL;
    FeltFont *font = NULL;
    FeltGameSetup setup = {.size = sizeof setup, .script = "\nwhile true do end"};
    FAILS(felt_game_new(&setup, &game), FELT_BAD_SCRIPT, "script:2:");
    setup.game = "hearts";
    FAILS(felt_game_new(&setup, &game), FELT_INVALID, "not both");
    setup.script = NULL;
    setup.deal = "hand-0: clubs-2";
    FAILS(felt_game_new(&setup, &game), FELT_INVALID, "setup.deal");
    FAILS(felt_font_decode((const uint8_t *)"junk", 4, 8, &font), FELT_BAD_FILE, "font");
    EXPECT(!game && !font);
}

int main(void) {
    EXPECT(felt_version() == FELT_VERSION);
    the_spread_is_the_formula();
    structs_can_grow();
    a_drop_goes_by_the_rule();
    only_usable_places_are_drawn_with();
    own_art_is_drawn_in_each_format();
    mistakes_are_errors();
    sound_is_pulled();
    last_card_is_played_to_its_outcome();
    a_table_lives_in_its_area_and_takes_a_quick_click();
    blackjack_is_set_up_followed_and_saved();
    a_wrong_setup_is_an_error();
    puts("The C library passed");
    return 0;
}
