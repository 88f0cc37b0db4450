# Lints the page of `queens explain`, and tests it in Chromium. Needs Node.js 20 or later.
source "$(dirname "$0")/../lib.sh"

need_packages chromium fonts-dejavu-core fonts-noto-cjk

cargo build --locked --bin queens
cd tests/page
npm ci --no-audit --no-fund
npm run lint
npm test
