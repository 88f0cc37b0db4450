#!/usr/bin/env bash
# Submits a count to Slurm: a job array with a task for each shard, and a merge job that waits for it.
set -euo pipefail

usage() {
  cat >&2 <<'TEXT'
Usage: submit.sh FOLDER SHARDS [SBATCH OPTIONS] -- N [COUNT OPTIONS]

  submit.sh q25 64 --cpus-per-task=32 --mem=8G --time=4:00:00 -- 25
  submit.sh q27 200 --partition=gpu --gpus=1 --cpus-per-task=8 --mem=32G -- 27 --device gpu

FOLDER gets the checkpoints, the logs and at last total.txt. Every node must see it, and
it holds one count.
The same command resumes the count; add --array=3,7 to run only those shards.

QUEENS         the program, if it is not on the PATH
MERGE_OPTIONS  sbatch options for the merge job, such as --partition=short
TEXT
  exit 2
}

# Prints the header that the checkpoints of a count have, or fails with what is wrong with its options.
header_of() {
  local count=() probe status=0
  # This machine may lack the device, the memory and the instructions that the tasks will have.
  while [[ $# -gt 0 ]]; do
    case $1 in
      --device | --memory | --simd | --threads | --time-limit) [[ $# -lt 2 ]] || shift ;;
      --device=* | --memory=* | --simd=* | --threads=* | --time-limit=*) ;;
      *) count+=("$1") ;;
    esac
    shift
  done
  probe=$(mktemp -d)
  env -u QUEENS_SIMD "$queens" count ${count[@]+"${count[@]}"} --device cpu --threads 1 --time-limit 0 \
    --shard "0/$shards" --checkpoint "$probe/file" >"$probe/log" 2>&1 || status=$?
  if ((status == 0 || status == 3)); then
    head -n 1 "$probe/file" && status=0
  else
    cat "$probe/log" >&2
  fi
  rm -r "$probe"
  return "$status"
}

[[ $# -ge 4 && $2 =~ ^[1-9][0-9]*$ ]] || usage
folder=$1 shards=$2 options=()
shift 2
while [[ $# -gt 0 && $1 != -- ]]; do
  options+=("$1")
  shift
done
[[ $# -ge 2 ]] || usage
shift

queens=$(command -v -- "${QUEENS:-queens}") || {
  echo "submit.sh: cannot find ${QUEENS:-queens}; put it on the PATH, or set QUEENS" >&2
  exit 2
}
queens=$(realpath -- "$queens")
scripts=$(dirname -- "$(realpath -- "$0")")
header=$(header_of "$@")
mkdir -p -- "$folder"
folder=$(realpath -- "$folder")

for file in "$folder"/*.ckpt; do
  [[ -s $file ]] || continue
  found=$(head -n 1 "$file")
  if [[ $found != "${header% program=*} program="* ]]; then
    echo "submit.sh: $folder holds another count, or $file is damaged: ${found:0:80}" >&2
    exit 2
  fi
done
# This marks the folder before any task has started.
[[ -s $folder/count.ckpt ]] || echo "$header" >"$folder/count.ckpt"
rm -f -- "$folder/total.txt"

# Where a site sets OOMKillStep, running out of memory would end the script that requeues the task.
if [[ $(sbatch --help) == *--oom-kill-step* ]]; then
  options=(--oom-kill-step=0 ${options[@]+"${options[@]}"})
fi
# In the name of a log, Slurm reads % as the start of a pattern.
logs=${folder//%/%%}
read -ra merge_options <<<"${MERGE_OPTIONS:-}"

# Of two --array options the later one counts. On a federation, the job's number ends in ";CLUSTER".
array=$(sbatch --parsable --array="0-$((shards - 1))" --output="$logs/shard-%a-of-$shards.log" \
  ${options[@]+"${options[@]}"} "$scripts/shard.sbatch" "$queens" "$folder" "$shards" "$@")
echo "shards: job ${array%;*}"

# After any ending, not just success, so that the merge names the shards that failed.
merge=$(sbatch --parsable --dependency="afterany:${array%;*}" --output="$logs/merge.log" \
  ${merge_options[@]+"${merge_options[@]}"} "$scripts/merge.sbatch" "$queens" "$folder")
echo "merge: job ${merge%;*}"
