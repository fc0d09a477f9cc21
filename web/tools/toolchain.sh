# shellcheck shell=bash
# Finds, and if need be installs, the tools that build and test the core. Source it from the project's root.

EMSCRIPTEN_VERSION=4.0.9
TOOL_CACHE=${TAUTLINE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tautline}
JOBS=$(getconf _NPROCESSORS_ONLN)

say() { printf '%s\n' "$*" >&2; }
die() {
  say "$@"
  exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }

# install_packages PACKAGE...: installs Debian packages as root, and otherwise says how to.
install_packages() {
  if [[ $(id -u) != 0 ]] || ! have apt-get; then
    die "Missing: $*. On Debian or Ubuntu, run: sudo apt-get install $*"
  fi
  say "Installing $*"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update >&2
  "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null || die "Could not install $*."
}

# need COMMAND[:PACKAGE]...: makes sure of each command. Its package has the same name unless one is given.
need() {
  local tool missing=()
  for tool; do have "${tool%%:*}" || missing+=("${tool##*:}"); done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

need_node_modules() {
  have node || die "Missing: Node.js 20 or later, from https://nodejs.org."
  node web/tools/install.js
}

# Sets CHROMIUM to the browser's path.
need_chromium() {
  CHROMIUM=$(node web/tools/chromium.js 2>/dev/null) || {
    install_packages chromium
    CHROMIUM=$(node web/tools/chromium.js)
  }
  export CHROMIUM
}

use_emsdk() {
  [[ -x $1/upstream/emscripten/emcc ]] || return 1
  PATH=$PATH:$1/upstream/emscripten
}

# The prefix goes last on PATH, so that its own node and clang do not hide the machine's.
use_conda_prefix() {
  [[ -x $1/bin/emcc ]] || return 1
  PATH=$PATH:$1/bin
}

install_with_conda() {
  local client
  for client in micromamba mamba conda; do
    have $client || continue
    say "Installing Emscripten $EMSCRIPTEN_VERSION into $1 with $client"
    $client create -q -y -p "$1" --override-channels -c conda-forge "emscripten=$EMSCRIPTEN_VERSION" >&2 && return
  done
  return 1
}

install_with_emsdk() {
  local emsdk=$1/emsdk
  have git && have python3 || return 1
  say "Installing Emscripten $EMSCRIPTEN_VERSION into $1 with emsdk"
  [[ -x $emsdk ]] || git clone -q --depth 1 https://github.com/emscripten-core/emsdk.git "$1" || return 1
  "$emsdk" install $EMSCRIPTEN_VERSION >&2 && "$emsdk" activate $EMSCRIPTEN_VERSION >&2
}

# Puts emcc and emrun on PATH.
need_emscripten() {
  local prefix=$TOOL_CACHE/emscripten-$EMSCRIPTEN_VERSION sdk=$TOOL_CACHE/emsdk-$EMSCRIPTEN_VERSION
  have emcc || use_emsdk "${EMSDK:-$sdk}" || use_conda_prefix "$prefix" ||
    { install_with_conda "$prefix" && use_conda_prefix "$prefix"; } ||
    { install_with_emsdk "$sdk" && use_emsdk "$sdk"; } ||
    die "Missing: Emscripten $EMSCRIPTEN_VERSION. Put emcc on PATH, or set EMSDK to an activated emsdk," \
      "or install micromamba (https://mamba.readthedocs.io) and run this again."

  # conda-forge pairs this Emscripten with a Binaryen too old to link at -O3.
  if [[ -d $(dirname "$(command -v emcc)")/../conda-meta ]]; then
    need_node_modules
    export EM_BINARYEN_ROOT=${EM_BINARYEN_ROOT:-$PWD/node_modules/binaryen}
  fi
}

# make_core FLAVOUR FILE: builds dist/c/FLAVOUR/FILE.
make_core() {
  need make
  case $1 in
    *wasm) need_emscripten ;;
    *) need "${CC:-cc}:build-essential" ;;
  esac
  make -s -j "$JOBS" -f web/tools/core.mk FLAVOUR="$1" "dist/c/$1/$2"
}
