# Lints the page of `queens explain`, and tests it in Chromium.
source "$(dirname "$0")/../lib.sh"

need_packages chromium fonts-dejavu-core fonts-noto-cjk
command -v npm >/dev/null || need_packages nodejs npm

cargo build --locked --bin queens
cd tests/page
npm ci --no-audit --no-fund
npm run lint
npm test
