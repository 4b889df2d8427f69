// A hand of cards over a scene in 256 colours, as in mode 13h. docs/c.md has the commands to build it.

#include <SDL.h>
#include <felt320.h>

enum { WIDTH = 320, HEIGHT = 200, SCALE = 3 };
enum { SKY, GROUND, SUN, FIRST_CARD_COLOR = 16, CARD_COLORS = 64 };
enum { HAND, PILE };

static void check(FeltStatus status) {
    if (status != FELT_OK) {
        SDL_Log("felt320: %s", felt_error());
        exit(1);
    }
}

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

static FeltInput poll_mouse(void) {
    int x, y;
    Uint32 buttons = SDL_GetMouseState(&x, &y);
    FeltInput input = {.size = sizeof input, .x = x / SCALE, .y = y / SCALE};
    input.flags |= buttons & SDL_BUTTON_LMASK ? FELT_LEFT_DOWN : 0;
    input.flags |= buttons & SDL_BUTTON_RMASK ? FELT_RIGHT_DOWN : 0;
    return input;
}

static void draw_scene(SDL_Surface *screen) {
    SDL_FillRect(screen, NULL, SKY);
    SDL_FillRect(screen, &(SDL_Rect){0, 120, WIDTH, 80}, GROUND);
    SDL_FillRect(screen, &(SDL_Rect){250, 20, 30, 30}, SUN);
}

static void present(SDL_Surface *screen, SDL_Window *window) {
    SDL_Surface *shown = SDL_GetWindowSurface(window);
    SDL_Surface *converted = SDL_ConvertSurface(screen, shown->format, 0);
    SDL_BlitScaled(converted, NULL, shown, NULL);
    SDL_FreeSurface(converted);
    SDL_UpdateWindowSurface(window);
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("felt320 in SDL", 0, 0, WIDTH * SCALE, HEIGHT * SCALE, 0);
    if (!window) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 8, SDL_PIXELFORMAT_INDEX8);

    // The scene keeps the first sixteen colours, and the cards get the next 64.
    FeltArt *art;
    uint32_t palette[256] = {[SKY] = 0x395c98, [GROUND] = 0x8b4852, [SUN] = 0xe9c35b};
    check(felt_art_new("last-card", &art));
    check(felt_art_palette(art, palette + FIRST_CARD_COLOR, CARD_COLORS));
    for (int i = 0; i < 256; i++) {
        SDL_Color color = {(Uint8)(palette[i] >> 16), (Uint8)(palette[i] >> 8), (Uint8)palette[i], 255};
        SDL_SetPaletteColors(screen->format->palette, &color, i, 1);
    }
    FeltSurface surface = {
        .size = sizeof surface,
        .pixels = screen->pixels,
        .length = (size_t)screen->pitch * HEIGHT,
        .stride = (size_t)screen->pitch,
        .width = WIDTH,
        .height = HEIGHT,
        .format = FELT_INDEXED,
        .palette = palette,
        .palette_count = 256,
        .first_usable = FIRST_CARD_COLOR,
        .usable_count = CARD_COLORS,
    };
    FeltTable *table = lay_table(art);
    felt_art_free(art);

    for (Uint32 then = SDL_GetTicks(); !SDL_QuitRequested(); SDL_Delay(16)) {
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        Uint32 now = SDL_GetTicks();
        FeltInput input = poll_mouse();
        FeltEvent event = {.size = sizeof event};
        check(felt_table_update(table, &input, (now - then) / 1000.0, &event));
        check(felt_table_apply(table, &event));
        then = now;

        draw_scene(screen);
        check(felt_table_draw(table, &surface));
        present(screen, window);
    }
    felt_table_free(table);
    SDL_Quit();
    return 0;
}
