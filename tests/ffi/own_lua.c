// A program with a Lua of its own, linked with the library, in which both run.

#include <felt320.h>
#include <lauxlib.h>

int main(void) {
    lua_State *own = luaL_newstate();
    FeltGameSetup setup = {.size = sizeof setup};
    FeltGame *game;
    if (luaL_dostring(own, "return 'black' .. 'jack'") != LUA_OK) return 1;
    setup.game = lua_tostring(own, -1);
    if (felt_game_new(&setup, &game) != FELT_OK || felt_game_act(game, "bet 10") != FELT_OK) return 2;
    if (luaL_dostring(own, "return felt") != LUA_OK || !lua_isnil(own, -1)) return 3;
    felt_game_free(game);
    lua_close(own);
    return 0;
}
