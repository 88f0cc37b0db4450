# Builds with the minimum Rust version, for other processors and systems. The vector code runs
# under qemu: on an x86-64 with AVX2 only, and on aarch64 with NEON.
source "$(dirname "$0")/../lib.sh"

need_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross

minimum=$(grep -oP '^rust-version = "\K[0-9.]+' Cargo.toml)
arm=aarch64-unknown-linux-gnu windows=x86_64-pc-windows-msvc macos=x86_64-apple-darwin
export CARGO_TARGET_DIR=$PWD/target/portable
toolchain=$CARGO_TARGET_DIR/rust-$minimum
[[ -x $toolchain/bin/rustc ]] || micromamba create -y -q -p "$toolchain" -c conda-forge \
  {rust,rust-std-{$arm,$windows,$macos}}="$minimum"
PATH=$toolchain/bin:$PATH
[[ $(rustc --version) == "rustc $minimum."* ]]

# Runs the tests of vector code for TARGET in EMULATOR, where the binary must pick SET.
emulate() {
  local target=$1 set=$2 emulator=$3
  echo "-- $target with $set"
  cargo test --quiet --locked --target "$target" --config "target.$target.runner='$emulator'" \
    --lib --test suite -- every_instruction_set oracle search:: first_stage::
  local queens=($emulator "$CARGO_TARGET_DIR/$target/debug/queens")
  [[ $("${queens[@]}" --version) == *"instruction set: $set"* ]]
  [[ $("${queens[@]}" count 14) == 365596 ]]
}

emulate x86_64-unknown-linux-gnu avx2 "qemu-x86_64 -cpu Haswell,check=off"
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
  emulate $arm neon "qemu-aarch64 -L /usr/aarch64-linux-gnu"

echo "-- the binary and the Python module for Windows and macOS, type-checked"
RUSTFLAGS="-D warnings" cargo check --quiet --locked --workspace --target $windows --target $macos
