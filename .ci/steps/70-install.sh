# Installs the binary and the Python package in each way that docs/install.md gives, outside the
# checkout, and runs them.
source "$(dirname "$0")/../lib.sh"

need_packages man-db zsh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export QUEENS_STATE_DIR=$work/state

# A repository of its own has a branch to install from, even where the checkout has none.
mkdir "$work/repo"
git ls-files -z | xargs -0 cp --parents -t "$work/repo"
cd "$work"
git -C repo init -q -b main
git -C repo add .
git -C repo -c user.name=ci -c user.email=ci@example.invalid commit -qm "The tracked files"
url=file://$work/repo

try_binary() {
  local queens=$1/bin/queens
  [[ $("$queens" count 14) == 365596 ]]
  "$queens" solve 8 | "$queens" check --all
  "$queens" explain 4 --html - | grep -c '</html>' >/dev/null
  "$queens" --version
}

# Installs with pip into a new environment.
try_package() {
  python3 -m venv --clear venv
  venv/bin/pip install -q "$1"
  venv/bin/python - <<'PYTHON'
import queens_rs
assert queens_rs.count(14) == 365596
assert queens_rs.check(queens_rs.solve_n_queens(8), all=True, size=8)
assert "</html>" in queens_rs.explain(4).html()
PYTHON
}

try_completions_and_manual() (
  PATH=$1/bin:$PATH
  bash -c 'source <(queens completions bash)
    COMP_WORDS=(queens count --che) COMP_CWORD=2
    _queens queens --che count
    [[ $COMPREPLY == --checkpoint ]]'
  zsh -c 'autoload -U compinit; compinit -uD; source <(queens completions zsh); [[ $_comps[queens] ]]'
  queens man --dir "$1/share/man/man1"
  env -u MANPATH man queens-count | grep -c -e --checkpoint >/dev/null
)

install_binaries() {
  echo "-- cargo install from a git URL"
  cargo install -q --locked --git "$url" --root "$work/from-git"
  try_binary "$work/from-git"
  try_completions_and_manual "$work/from-git"

  echo "-- the crate made by cargo package"
  cargo package -q --locked --no-verify --manifest-path repo/Cargo.toml
  tar -xf "$CARGO_TARGET_DIR"/package/queens-*.crate
  cargo install -q --locked --path queens-*/ --root "$work/from-crate"
  try_binary "$work/from-crate"
}

install_packages() {
  echo "-- a wheel"
  python3 -m pip wheel -q --no-deps --wheel-dir dist ./repo
  try_package dist/*.whl

  echo "-- pip from a git URL"
  try_package "git+$url"
}

# A release build keeps one core busy, so two run at once. Each pair builds its dependencies once.
CARGO_TARGET_DIR=$work/binary-target install_binaries &
binaries=$!
CARGO_TARGET_DIR=$work/package-target install_packages &
packages=$!
wait $binaries || { wait; exit 1; }
wait $packages
