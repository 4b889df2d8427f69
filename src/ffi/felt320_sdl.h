// felt320 for SDL 2: its events, surfaces and audio. docs/c.md shows it in use.

#ifndef FELT320_SDL_H
#define FELT320_SDL_H

#include <SDL.h>

#include "felt320.h"

static inline uint32_t felt_sdl_key(SDL_Keycode key) {
    switch (key) {
        case SDLK_KP_ENTER: return FELT_KEY_ENTER;
        case SDLK_LEFT: return FELT_KEY_LEFT;
        case SDLK_RIGHT: return FELT_KEY_RIGHT;
        case SDLK_UP: return FELT_KEY_UP;
        case SDLK_DOWN: return FELT_KEY_DOWN;
        case SDLK_HOME: return FELT_KEY_HOME;
        case SDLK_END: return FELT_KEY_END;
        case SDLK_PAGEUP: return FELT_KEY_PAGE_UP;
        case SDLK_PAGEDOWN: return FELT_KEY_PAGE_DOWN;
        default: return key & SDLK_SCANCODE_MASK ? 0 : (uint32_t)key;
    }
}

static inline void felt_sdl_press(FeltInput *input, uint32_t key) {
    for (size_t i = 0; i < SDL_arraysize(input->presses); i++) {
        if (!input->presses[i].key) {
            FeltPress press = {key, input->x, input->y};
            input->presses[i] = press;
            return;
        }
    }
}

static inline void felt_sdl_hold(FeltInput *input, uint32_t from, uint32_t to) {
    for (size_t i = 0; i < SDL_arraysize(input->keys); i++) {
        if (input->keys[i] == from) {
            input->keys[i] = to;
            return;
        }
    }
}

static inline void felt_sdl_point(FeltInput *input, Sint32 x, Sint32 y, Uint32 mouse, int scale) {
    input->x = x / scale;
    input->y = y / scale;
    input->flags &= ~(uint32_t)(FELT_NO_POINTER | FELT_FINGER);
    input->flags |= mouse == SDL_TOUCH_MOUSEID ? FELT_FINGER : 0;
}

// Begins a frame's input. Keep one FeltInput, which starts as zeros, for as long as the program runs.
static inline void felt_sdl_next_frame(FeltInput *input) {
    input->flags |= input->size ? 0 : FELT_NO_POINTER;
    input->size = sizeof *input;
    input->wheel = 0;
    SDL_zero(input->presses);
}

// Adds an event to it, for a picture that the window shows at `scale` times its size.
static inline void felt_sdl_event(FeltInput *input, const SDL_Event *event, int scale) {
    if (event->type == SDL_MOUSEMOTION) {
        felt_sdl_point(input, event->motion.x, event->motion.y, event->motion.which, scale);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        bool is_left = event->button.button == SDL_BUTTON_LEFT;
        uint32_t flag = is_left ? FELT_LEFT_DOWN : FELT_RIGHT_DOWN;
        if (!is_left && event->button.button != SDL_BUTTON_RIGHT) return;
        felt_sdl_point(input, event->button.x, event->button.y, event->button.which, scale);
        if (event->type == SDL_MOUSEBUTTONDOWN) {
            input->flags |= flag;
            felt_sdl_press(input, is_left ? FELT_LEFT_BUTTON : FELT_RIGHT_BUTTON);
        } else {
            input->flags &= ~flag;
            felt_sdl_press(input, is_left ? FELT_LEFT_BUTTON_UP : FELT_RIGHT_BUTTON_UP);
        }
    } else if (event->type == SDL_MOUSEWHEEL) {
        input->wheel -= event->wheel.y;
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        felt_sdl_hold(input, 0, felt_sdl_key(event->key.keysym.sym));
        felt_sdl_press(input, felt_sdl_key(event->key.keysym.sym));
    } else if (event->type == SDL_KEYUP) {
        felt_sdl_hold(input, felt_sdl_key(event->key.keysym.sym), 0);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        input->flags |= input->flags & FELT_LEFT_DOWN ? 0 : FELT_NO_POINTER;
    }
}

// Describes `screen`. `palette` is room for the colours that an 8-bit one has now, and may otherwise be NULL.
// With a format other than INDEX8, RGB565, (A)RGB8888 or (A)BGR8888, this returns false, and SDL_GetError says so.
static inline bool felt_sdl_surface(const SDL_Surface *screen, uint32_t palette[256], FeltSurface *surface) {
    SDL_zerop(surface);
    switch (screen->format->format) {
        case SDL_PIXELFORMAT_RGB888:
        case SDL_PIXELFORMAT_ARGB8888: surface->format = FELT_BGRA; break;
        case SDL_PIXELFORMAT_BGR888:
        case SDL_PIXELFORMAT_ABGR8888: surface->format = FELT_RGBA; break;
        case SDL_PIXELFORMAT_RGB565: surface->format = FELT_RGB565; break;
        case SDL_PIXELFORMAT_INDEX8: surface->format = FELT_INDEXED; break;
        default:
            SDL_SetError("felt320 cannot draw in %s", SDL_GetPixelFormatName(screen->format->format));
            return false;
    }
    surface->size = sizeof *surface;
    surface->pixels = screen->pixels;
    surface->stride = (size_t)screen->pitch;
    surface->length = surface->stride * (size_t)screen->h;
    surface->width = screen->w;
    surface->height = screen->h;
    if (surface->format == FELT_INDEXED && palette) {
        const SDL_Palette *own = screen->format->palette;
        for (int i = 0; i < own->ncolors; i++) {
            palette[i] = (uint32_t)(own->colors[i].r << 16 | own->colors[i].g << 8 | own->colors[i].b);
        }
        surface->palette = palette;
        surface->palette_count = (uint32_t)own->ncolors;
    }
    return true;
}

// Puts `count` colours, such as those from felt_art_palette, in an 8-bit surface's palette from place `first` on.
static inline void felt_sdl_set_colors(SDL_Surface *screen, const uint32_t *colors, int first, int count) {
    for (int i = 0; i < count; i++) {
        SDL_Color color = {(Uint8)(colors[i] >> 16), (Uint8)(colors[i] >> 8), (Uint8)colors[i], 255};
        SDL_SetPaletteColors(screen->format->palette, &color, first + i, 1);
    }
}

// Adds a picture of any format to `art`. If that fails it returns false, and SDL_GetError says why.
static inline bool felt_sdl_art_add(FeltArt *art, const char *name, SDL_Surface *picture) {
    SDL_Surface *rgba = SDL_ConvertSurfaceFormat(picture, SDL_PIXELFORMAT_RGBA32, 0);
    if (!rgba) return false;
    size_t length = (size_t)rgba->pitch * (size_t)rgba->h;
    FeltStatus status = felt_art_add(art, name, (const uint8_t *)rgba->pixels, length, rgba->w, rgba->h);
    SDL_FreeSurface(rgba);
    if (status != FELT_OK) SDL_SetError("%s", felt_error());
    return status == FELT_OK;
}

static inline void felt_sdl_fill(void *mixer, Uint8 *bytes, int length) {
    felt_mixer_fill_s16((FeltMixer *)mixer, (int16_t *)(void *)bytes, (size_t)length / sizeof(int16_t));
}

// Plays `mixer`, which was made for `rate`, on the default device. Close that before you free the mixer. It is 0
// if there is no sound.
static inline SDL_AudioDeviceID felt_sdl_play(FeltMixer *mixer, int rate) {
    SDL_AudioSpec wanted;
    SDL_zero(wanted);
    wanted.freq = rate;
    wanted.format = AUDIO_S16SYS;
    wanted.channels = 2;
    wanted.samples = 1024;
    wanted.callback = felt_sdl_fill;
    wanted.userdata = mixer;
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    SDL_PauseAudioDevice(device, 0);
    return device;
}

#endif
