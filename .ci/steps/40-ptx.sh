# Checks that the committed PTX is what the kernels compile to, and that NVIDIA's assembler takes it.
source "$(dirname "$0")/../lib.sh"

ptx=src/count/joins/gpu/kernels.ptx
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT

# The PTX is the same only for the same rustc, which its first line names.
version=$(grep -m1 -oP 'rustc \K[0-9.]*[0-9]' $ptx)
micromamba create -y -q -p "$tools/rust" -c conda-forge --no-deps \
  "rust=$version" "rust-src=$version"
python3 -m pip install -q --target "$tools" nvidia-cuda-nvcc-cu12==12.9.86

rustfmt --edition 2024 --check kernels/nvptx.rs
PATH=$tools/rust/bin:$PATH kernels/make-ptx.sh "$tools/fresh.ptx"
if ! cmp -s "$tools/fresh.ptx" $ptx; then
  echo "$ptx is stale: run kernels/make-ptx.sh" >&2
  exit 1
fi
if grep -E '\.func|\.local' $ptx; then
  echo "the kernels must call no function, and keep their arrays in registers" >&2
  exit 1
fi
for arch in sm_75 sm_90 sm_120; do
  "$tools/nvidia/cuda_nvcc/bin/ptxas" --verbose --warning-as-error -arch=$arch $ptx -o "$tools/cubin"
done
