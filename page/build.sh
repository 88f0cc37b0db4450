#!/usr/bin/env bash
# Builds the page: into the file named, or else over docs/index.html.
# It needs Node.js 20 or later, and micromamba to fetch its compiler into target/page.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd -P)
out=$(realpath "${1:-$root/docs/index.html}")
cd "$root"

# The WebAssembly is the same, byte for byte, only for the same compiler.
version=1.96.0
target=wasm32-unknown-unknown
export CARGO_TARGET_DIR=$root/target/page CARGO_INCREMENTAL=0
toolchain=$CARGO_TARGET_DIR/rust-$version
[[ -x $toolchain/bin/rustc ]] || micromamba create -y -q -p "$toolchain" -c conda-forge --no-deps \
  {rust,rust-std-{x86_64-unknown-linux-gnu,$target}}="$version"

# Without the places of panics it holds no path, and a change to a comment leaves it as it is.
PATH=$toolchain/bin:$PATH RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Z location-detail=none -A dead_code -A unused_imports" \
  cargo build --locked --profile page --target $target -p queens-page
library=$CARGO_TARGET_DIR/$target/page/queens_page.wasm

if grep -aqF -e "$root/" -e "${CARGO_HOME:-$HOME/.cargo}/" "$library"; then
  echo "the WebAssembly holds a path of this machine" >&2
  exit 1
fi
if grep -aqF "time not implemented" "$library"; then
  echo "the page reaches std::time::Instant, which panics in a browser: use crate::clock" >&2
  exit 1
fi

cd page
npm ls --silent >/dev/null || npm ci --no-audit --no-fund
node bundle.js "$library" "$out"
