# Checks `find` against the published verdicts of the CSPLib puzzles, where they are at hand.
source "$(dirname "$0")/../lib.sh"

export QUEENS_CSPLIB=${QUEENS_CSPLIB:-$PWD/../shared/data/csplib}
if [[ -f $QUEENS_CSPLIB/verdicts.tsv ]]; then
  cargo test --locked --test suite -- --ignored find::csplib
else
  echo "skipped: no puzzles in $QUEENS_CSPLIB"
fi
