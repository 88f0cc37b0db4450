# Lints and tests the Rust code.
source "$(dirname "$0")/../lib.sh"

cargo fmt --all --check
rustfmt --edition 2024 --check benches/baseline/yardstick.rs
cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --no-default-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --lib
cargo test
cargo test --lib -- --ignored whole_counts_up_to_20
