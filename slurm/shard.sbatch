#!/usr/bin/env bash
# One task of the job array: counts a shard, and goes back into the queue if its time runs out.
#
#     sbatch --array=0-63 shard.sbatch QUEENS FOLDER 64 N [COUNT OPTIONS]
#
#SBATCH --job-name=queens-shard
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -euo pipefail
queens=$1 folder=$2 shards=$3
shift 3
index=${SLURM_ARRAY_TASK_ID:?submit this script with --array}
file=$folder/shard-$index-of-$shards.ckpt

# To shard a remainder, a task needs to know what is left, but none of the records.
if [[ -e $folder/start.ckpt && ! -e $file ]]; then
  grep -aE '^(queens-checkpoint|left) ' "$folder/start.ckpt" >"$file.new"
  mv "$file.new" "$file"
fi

# Not every cluster confines a job to what it asked for. Slurm sets one of these, and the others may
# be left from the job that submitted this one, so the least counts. Zero is no limit.
megabytes=0
for limit in "${SLURM_MEM_PER_NODE:-0}" "$((${SLURM_MEM_PER_CPU:-0} * SLURM_CPUS_ON_NODE))" \
  "$((${SLURM_MEM_PER_GPU:-0} * ${SLURM_GPUS_ON_NODE:-0}))"; do
  if ((limit > 0 && (megabytes == 0 || limit < megabytes))); then megabytes=$limit; fi
done
[[ " $*" == *" --threads"* ]] || set -- "$@" --threads "$SLURM_CPUS_ON_NODE"
[[ " $*" == *" --memory"* ]] || ((megabytes == 0)) || set -- "$@" --memory "$((megabytes * 3 / 4))M"

records() { grep -acs '^[0-9]' "$file" || true; }
records_before=$(records)

echo "$(date): shard $index/$shards starts on $(hostname)" >&2
# Bash runs a trap only between commands, so the count runs in the background.
"$queens" count "$@" --shard "$index/$shards" --checkpoint "$file" &
count=$!
ended_by_slurm=false
trap 'kill "$count" 2>/dev/null || true' USR1
trap 'ended_by_slurm=true; kill "$count" 2>/dev/null || true' TERM
# A trap ends the wait early, while the count is still saving.
while kill -0 "$count" 2>/dev/null; do wait "$count" || true; done
wait "$count" && exit 0 || status=$?

# After SIGTERM, Slurm decides: it requeues a pre-empted task, and not a cancelled one. Otherwise a
# task that ran out of time or was killed tries again, as long as each run gains something.
killed=$((128 + 9))
if ! "$ended_by_slurm" && ((status == 3 || status == killed)); then
  if (($(records) > ${records_before:-0})); then
    echo "shard $index/$shards goes back into the queue" >&2
    # The plain job number of an array's last task would name the whole array.
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$index"
  else
    echo "shard $index/$shards finished no unit in this run; give it more time or memory" >&2
  fi
fi
exit "$status"
