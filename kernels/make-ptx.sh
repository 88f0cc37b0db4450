#!/usr/bin/env bash
# Compiles the kernels to PTX: into the file named, or else over src/count/joins/gpu/kernels.ptx.
# It needs the source of `core` for this rustc: `rustup component add rust-src`, or set RUST_LIBRARY
# to the `library` folder of another copy.
set -euo pipefail
here=$(dirname "$0")
out=${1:-$here/../src/count/joins/gpu/kernels.ptx}
library=${RUST_LIBRARY:-$(rustc --print sysroot)/lib/rustlib/src/rust/library}
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

# A panic must be a trap: a call to the panic handler would make PTX that the driver rejects.
export RUSTC_BOOTSTRAP=1
flags=(--edition 2024 --crate-type rlib --target nvptx64-nvidia-cuda -C target-cpu=sm_75
  -C opt-level=3 -C codegen-units=1 -Z unstable-options -C panic=immediate-abort
  -L "$build" --out-dir "$build")
rustc "${flags[@]}" --cap-lints allow --crate-name core "$library/core/src/lib.rs"
echo '#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]' |
  rustc "${flags[@]}" --cap-lints allow --crate-name compiler_builtins -
clippy-driver "${flags[@]}" -D warnings --emit metadata "$here/nvptx.rs"
rustc "${flags[@]}" --emit asm="$build/kernels.ptx" "$here/nvptx.rs"

# Rust cannot yet say that a kernel must leave registers for 1,024 threads.
{
  echo "// Made by kernels/make-ptx.sh with $(rustc --version | cut -d' ' -f1,2). Do not edit."
  awk '/^[[:space:]]*(\/\/|$)/ { next } { print } /^\)$/ { print ".maxntid 1024, 1, 1" }' "$build/kernels.ptx"
} >"$out"
