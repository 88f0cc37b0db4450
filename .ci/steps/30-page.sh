# Checks that the committed page is what page/ builds, lints it, runs its listings, and tests it in
# Chromium and Firefox. Needs Node.js 20 or later.
source "$(dirname "$0")/../lib.sh"

need_packages chromium firefox-esr fonts-dejavu-core fonts-noto-cjk g++ default-jdk-headless

fresh=$(mktemp)
trap 'rm -f "$fresh"' EXIT
page/build.sh "$fresh"
if ! cmp -s "$fresh" docs/index.html; then
  echo "docs/index.html is stale: run page/build.sh" >&2
  exit 1
fi

cargo clippy --locked -p queens-page -- -D warnings
cargo build --locked --bin queens
cd page
npm run lint
npm test
npm run test:firefox
