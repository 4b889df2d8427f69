# shellcheck shell=bash
# What .ci/run and .ci/platforms share. Both run from the repository's top folder.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/felt320-ci"

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

# Installs those of the named Debian packages that are missing, which needs root.
install_packages() {
  if ! dpkg -s "$@" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
  fi
}

# Installs PyPI packages in an environment of our own, in $tools/python.
install_python() {
  [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install -q "$@"
}

# What the window, and the tests that drive it, need.
install_x11() {
  install_packages xvfb xdotool imagemagick openbox libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
}

# Runs a command with a toolchain that has the wasm32 target: rustup's if it has or can get one,
# or else conda-forge's.
with_wasm() {
  if rustup target list --installed 2>/dev/null | grep -qx wasm32-unknown-unknown; then
    "$@"
  elif command -v micromamba >/dev/null; then
    [ -x "$tools/wasm/bin/cargo" ] ||
      micromamba create -q -y -p "$tools/wasm" -c conda-forge rust=1.96 rust-std-wasm32-unknown-unknown=1.96
    PATH="$tools/wasm/bin:$PATH" "$@"
  else
    rustup target add wasm32-unknown-unknown
    "$@"
  fi
}

# Builds an example for the web, with the program in target/debug. Arguments: its name, its features,
# and the folder for the site.
build_site() {
  with_wasm target/debug/felt320 web --out "$3" -- \
    --target-dir target/web --example "$1" --no-default-features --features "$2"
}

strict_cc() {
  cc -std=c99 -g -Wall -Wextra -Wconversion -pedantic -Werror -Isrc/ffi "$@"
}

# Builds the C library, and the SDL examples on it. All are kept in target/c, since
# the Python module's build takes the library's place.
build_c() {
  cargo rustc --lib --no-default-features --features capi --crate-type cdylib,staticlib
  mkdir -p target/c
  cp target/debug/libfelt320.{a,so} target/c
  for example in main hearts; do
    # shellcheck disable=SC2046
    strict_cc "examples/sdl/$example.c" target/c/libfelt320.a $(sdl2-config --cflags --libs) -lm -o "target/c/sdl-$example"
  done
}

# Builds a wheel of the Python module, with the settings that the other builds have, and installs it.
build_python() {
  rm -rf target/wheel
  MATURIN_PEP517_ARGS="--profile dev" "$tools/python/bin/pip" wheel -q . --wheel-dir target/wheel
  install_python --force-reinstall target/wheel/felt320-*-abi3-*.whl
}
