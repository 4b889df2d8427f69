// A hand of cards over a scene in 256 colours, as in mode 13h. docs/c.md has the commands to build it.

#include "screen.h"

enum { SKY, GROUND, SUN, FIRST_CARD_COLOR = 16, CARD_COLORS = 64 };
enum { HAND, PILE };

static bool may_drop(const FeltEvent *drop, void *user) {
    (void)user;
    return drop->to == PILE;
}

static FeltTable *lay_table(const FeltArt *art) {
    const char *names[] = {"red-7", "blue-2", "green-skip", "yellow-9", "wild", "red-draw-two", "blue-5"};
    uint64_t keys[SDL_arraysize(names)];
    FeltZone hand = {.size = sizeof hand, .kind = FELT_HAND, .flags = FELT_ZONE_REORDERABLE};
    FeltZone pile = {.size = sizeof pile, .kind = FELT_PILE, .x = 136, .y = 55};
    FeltTable *table;
    check(felt_table_new(art, &table));
    check(felt_table_add_zone(table, &hand, NULL));
    check(felt_table_add_zone(table, &pile, NULL));
    check(felt_table_set_rule(table, may_drop, NULL));
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        keys[i] = i;
        check(felt_table_set_card(table, keys[i], names[i], 0));
    }
    check(felt_table_show(table, HAND, keys, SDL_arraysize(keys)));
    return table;
}

// A card of the hand that is clicked goes to the pile, as one that is dropped there does.
static void play_clicked(FeltTable *table, FeltEvent event) {
    if (event.kind != FELT_CLICKED || event.zone != HAND) return;
    event.kind = FELT_DROPPED;
    event.count = 1;
    event.to = PILE;
    event.to_index = UINT32_MAX;
    check(felt_table_apply(table, &event));
}

static void draw_scene(SDL_Surface *screen) {
    SDL_FillRect(screen, NULL, SKY);
    SDL_FillRect(screen, &(SDL_Rect){0, 120, WIDTH, 80}, GROUND);
    SDL_FillRect(screen, &(SDL_Rect){250, 20, 30, 30}, SUN);
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = open_window("felt320 in SDL");
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 8, SDL_PIXELFORMAT_INDEX8);

    // The scene keeps the first sixteen colours, and the cards get the next 64.
    FeltArt *art;
    FeltSurface surface;
    uint32_t palette[256] = {[SKY] = 0x395c98, [GROUND] = 0x8b4852, [SUN] = 0xe9c35b};
    check(felt_art_new("last-card", &art));
    check(felt_art_palette(art, palette + FIRST_CARD_COLOR, CARD_COLORS));
    felt_sdl_set_colors(screen, palette, 0, 256);
    if (!felt_sdl_surface(screen, palette, &surface)) fail(SDL_GetError());
    surface.first_usable = FIRST_CARD_COLOR;
    surface.usable_count = CARD_COLORS;
    FeltTable *table = lay_table(art);
    felt_art_free(art);

    for (FeltInput input = {0}; read_input(&input); present(screen, window)) {
        FeltEvent event = {.size = sizeof event};
        check(felt_table_update(table, &input, seconds_since_last_frame(), &event));
        check(felt_table_apply(table, &event));
        play_clicked(table, event);
        draw_scene(screen);
        check(felt_table_draw(table, &surface));
    }
    felt_table_free(table);
    SDL_Quit();
    return 0;
}
