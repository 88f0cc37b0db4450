# Lints the Python package, and tests its wheel on this Python and on the oldest that it supports.
source "$(dirname "$0")/../lib.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m venv "$work/venv"
source "$work/venv/bin/activate"
pip install -q 'maturin==1.17.*' 'mypy==2.5.*' 'ruff==0.17.*' pytest numpy

ruff format --check python
ruff check
mypy
cargo clippy --locked -p queens-python -- -D warnings

# Some tests compare the package with the binary.
cargo build --locked --bin queens
maturin build --quiet --out "$work"
pip install -q "$work"/*.whl
(cd "$work" && python -m mypy.stubtest queens_rs._native)
pytest -q

oldest=$(grep -oP 'requires-python = ">=\K[0-9.]+' pyproject.toml)
micromamba create -y -q -p "$work/oldest" -c conda-forge "python=$oldest" pip
"$work/oldest/bin/python" -m pip install -q --root-user-action ignore "$work"/*.whl pytest numpy
"$work/oldest/bin/python" -m pytest -q
