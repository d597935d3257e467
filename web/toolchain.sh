# Defines `wasm_cargo`, a Cargo that can build for WebAssembly: the user's own if possible, and else conda-forge's.

wasm=wasm32-unknown-unknown
wasm_folder=$(cargo metadata --no-deps --format-version 1 |
  node -p 'JSON.parse(require("fs").readFileSync(0)).target_directory')/playground
wasm_path=$PATH

has_wasm() { [ -d "$("$1" --print target-libdir --target "$wasm" 2>/dev/null)" ]; }

if ! has_wasm rustc; then
  conda_rust="${XDG_CACHE_HOME:-$HOME/.cache}/winproof/rust-wasm"
  if has_wasm "$conda_rust/bin/rustc"; then
    wasm_path=$conda_rust/bin:$PATH
  elif rustup target add "$wasm"; then
    :
  elif command -v micromamba >/dev/null; then
    echo "note: rustup cannot add $wasm, so Rust comes from conda-forge" >&2
    micromamba create -y -q -p "$conda_rust" -c conda-forge rust=1.96 "rust-std-$wasm=1.96"
    wasm_path=$conda_rust/bin:$PATH
  else
    echo "error: Rust has no $wasm target; install rustup or micromamba, and try again" >&2
    exit 1
  fi
fi

# A folder of its own, so that two toolchains never rebuild each other's work. Panics name no folder of the builder's.
wasm_cargo() {
  PATH=$wasm_path CARGO_TARGET_DIR=$wasm_folder \
    CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" cargo "$@"
}
