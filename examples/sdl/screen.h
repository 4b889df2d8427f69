// What the two examples share: a window that shows a surface of 256 colours, as in mode 13h.

#include <felt320_sdl.h>

enum { WIDTH = 320, HEIGHT = 200, SCALE = 3 };

static void fail(const char *why) {
    SDL_Log("%s", why);
    exit(1);
}

static void check(FeltStatus status) {
    if (status != FELT_OK) fail(felt_error());
}

static SDL_Window *open_window(const char *title) {
    SDL_Window *window = SDL_CreateWindow(title, 0, 0, WIDTH * SCALE, HEIGHT * SCALE, 0);
    if (!window) fail(SDL_GetError());
    return window;
}

// Gathers a frame's input, and returns false when the window is closed.
static bool read_input(FeltInput *input) {
    felt_sdl_next_frame(input);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        felt_sdl_event(input, &event, SCALE);
    }
    return true;
}

static double seconds_since_last_frame(void) {
    static Uint32 then;
    Uint32 passed = SDL_GetTicks() - then;
    then += passed;
    return passed / 1000.0;
}

static void present(SDL_Surface *screen, SDL_Window *window) {
    SDL_Surface *shown = SDL_GetWindowSurface(window);
    SDL_Surface *converted = SDL_ConvertSurface(screen, shown->format, 0);
    SDL_BlitScaled(converted, NULL, shown, NULL);
    SDL_FreeSurface(converted);
    SDL_UpdateWindowSurface(window);
    SDL_Delay(16);
}
