// Hearts in 256 colours, with sound. It saves after every move, and goes on from there when it is started again.

#include <stdio.h>

#include "screen.h"

enum { RATE = 44100, FIRST_GAME_COLOR = 128, GAME_COLORS = 128 };
static const char *const SAVE = "hearts.sav", *const DRAFT = "hearts.sav.new";

static FeltGame *load_or_deal(void) {
    const char *names[] = {"Rover", "Greta", "Odo", "Brann"};
    const FeltColor colors[] = {{"panel", 0x10281c}, {"text", 0xd8f0c0}, {"accent", 0xf0c860}};
    FeltGameSetup setup = {
        .size = sizeof setup,
        .game = "hearts",
        .seed = SDL_GetPerformanceCounter(),
        .names = names,
        .name_count = SDL_arraysize(names),
        .colors = colors,
        .color_count = SDL_arraysize(colors),
        .flags = FELT_GAME_NO_CONFETTI,
    };
    FeltGame *game;
    size_t length;
    uint8_t *saved = SDL_LoadFile(SAVE, &length);
    check(saved ? felt_game_load(saved, length, &setup, &game) : felt_game_new(&setup, &game));
    SDL_free(saved);
    return game;
}

// The old save stays until the new one is whole.
static void save(const FeltGame *game) {
    static uint8_t bytes[1 << 16];
    size_t length;
    check(felt_game_save(game, bytes, sizeof bytes, &length));
    FILE *file = fopen(DRAFT, "wb");
    if (!file) fail("The game cannot be saved");
    bool is_written = fwrite(bytes, 1, length, file) == length;
    if (fclose(file) != 0 || !is_written || rename(DRAFT, SAVE) != 0) fail("The game cannot be saved");
}

// Prints what has happened, and returns whether anything has.
static bool follow(FeltGame *game) {
    FeltGameEvent event = {.size = sizeof event};
    for (bool any = false;; any = true) {
        check(felt_game_event(game, &event));
        if (event.kind == FELT_NOTHING) return any;
        if (event.kind != FELT_CARD) puts(event.words);
    }
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_Window *window = open_window("Hearts");
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 8, SDL_PIXELFORMAT_INDEX8);
    FeltGame *game = load_or_deal();
    FeltMixer *mixer;
    check(felt_mixer_new(RATE, &mixer));
    SDL_AudioDeviceID speaker = felt_sdl_play(mixer, RATE);

    FeltSurface surface;
    uint32_t palette[256];
    check(felt_game_palette(game, palette, GAME_COLORS));
    felt_sdl_set_colors(screen, palette, FIRST_GAME_COLOR, GAME_COLORS);
    if (!felt_sdl_surface(screen, palette, &surface)) fail(SDL_GetError());
    surface.first_usable = FIRST_GAME_COLOR;

    FeltOutcome outcome = {.size = sizeof outcome};
    for (FeltInput input = {0}; !outcome.closed && read_input(&input); present(screen, window)) {
        check(felt_game_update(game, &input, seconds_since_last_frame(), speaker ? mixer : NULL));
        if (follow(game)) save(game);
        check(felt_game_outcome(game, &outcome));
        check(felt_game_draw(game, &surface, 0, 0));
    }
    if (outcome.closed) remove(SAVE);
    SDL_CloseAudioDevice(speaker);
    felt_mixer_free(mixer);
    felt_game_free(game);
    SDL_Quit();
    return 0;
}
