# Runs the scripts of slurm/ on a real one-node cluster, and kills, requeues and cancels their tasks.
# Needs root. The cluster has its own network and processes, so it reaches nothing and ends with the step.
source "$(dirname "$0")/../lib.sh"

if [[ ${1:-} != --inside ]]; then
  need_packages slurmctld slurmd slurm-client munge iproute2 procps shellcheck
  shellcheck slurm/* tests/fixtures/checkpoints/write.sh
  cargo build --locked --bin queens
  cluster=$(mktemp -d)
  trap 'rm -rf "$cluster"' EXIT
  unshare --net --pid --mount-proc --kill-child bash .ci/steps/50-slurm.sh --inside "$cluster"
  exit
fi

cluster=$2
QUEENS=$(realpath "${CARGO_TARGET_DIR:-target}/debug/queens")
export QUEENS SLURM_CONF=$cluster/slurm.conf
scripts=$PWD/slurm submit=$PWD/slurm/submit.sh
total=$(awk '$1 == 20 { print $2 }' tests/published-counts.tsv)
cd "$cluster"
trap '(($? == 0)) || tail -n 20 ./*.log ./*/*.log' EXIT

# Waits up to five minutes for a command to succeed.
await() {
  local deadline=$((SECONDS + 300))
  until "$@"; do
    ((SECONDS < deadline)) || { echo "gave up waiting for: $*" >&2 && return 1; }
    sleep 0.02
  done
}
is_up() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
is_drained() { sleep 0.2 && [[ -z $(squeue --noheader) ]]; }

start_cluster() {
  local host
  host=$(hostname -s)
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo
  mkdir state spool
  cat >slurm.conf <<CONF
ClusterName=queens
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
# A requeued task waits for its old credential to expire.
AuthInfo=socket=$cluster/munge.socket,cred_expire=5
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
SlurmctldLogFile=$cluster/slurmctld.log
SlurmdLogFile=$cluster/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=4000
PartitionName=main Nodes=$host Default=YES
CONF
  chmod 755 .
  mungekey --create --keyfile=munge.key
  munged --key-file="$cluster/munge.key" --socket="$cluster/munge.socket" \
    --pid-file="$cluster/munge.pid" --seed-file="$cluster/munge.seed" --log-file="$cluster/munge.log"
  slurmctld
  slurmd
  await is_up
}

# Freezes the count of a shard once it has a record, so that it cannot finish, and prints its process.
freeze() {
  local process
  await grep -qs '^[0-9]' "$folder/shard-$1-of-4.ckpt"
  process=$(pgrep --full -- "--shard $1/4 ")
  kill -STOP "$process"
  echo "$process"
}

# Ends the first run of each task of an array in a different way.
disturb() {
  local task=$1_$2 process
  process=$(freeze "$2")
  case $2 in
    0) scancel "$task" ;;
    1) scontrol requeue "$task" ;; # as pre-emption does
    2) kill -KILL "$process" ;;
    3) scancel --batch --signal=USR1 "$task" && await is_told_to_stop "$process" && kill -CONT "$process" ;;
  esac
}
is_told_to_stop() { grep -q '^ShdPnd:.*4000$' "/proc/$1/status"; }

start_cluster

echo "-- a task is cancelled, one requeued, one killed, and one runs out of time"
folder="100% of q20"
array=$("$submit" "$folder" 4 --mem=500M -- 20 --device cpu | awk '/^shards/ { print $3 }')
disturbers=()
for shard in 0 1 2 3; do
  disturb "$array" "$shard" &
  disturbers+=($!)
done
for disturber in "${disturbers[@]}"; do wait "$disturber"; done
await is_drained
for shard in 1 2 3; do
  grep -q resuming "$folder/shard-$shard-of-4.log"
  grep -q 'is finished' "$folder/shard-$shard-of-4.log"
done
grep -F 'run shard 0/4 (for Slurm, --array=0)' "$folder/merge.log"
[[ ! -e $folder/total.txt ]]

echo "-- the remainder is sharded afresh"
mkdir rest
cp "$folder/all.ckpt" rest/start.ckpt
"$submit" rest 2 -- 20 --threads 1
await is_drained
[[ $(<rest/total.txt) == "$total" ]]

echo "-- the cancelled task is submitted again"
"$submit" "$folder" 4 --array=0 -- 20
await is_drained
[[ $(<"$folder/total.txt") == "$total" ]]
"$QUEENS" audit "$folder"/*.ckpt rest/*.ckpt

echo "-- a folder holds one count, even before any task has started"
array=$("$submit" q12 2 --hold -- 12 --device=cpu --threads 1 | awk '/^shards/ { print $3 }')
refuses() { ! "$submit" "$@" 2>refusal && cat refusal; }
refuses q12 2 -- 13 | grep 'holds another count'
refuses q12 2 -- 12 --block a1 | grep 'holds another count'
refuses q12 2 -- 12 --unique | grep 'cannot be sharded'
scontrol release "$array"
await is_drained
[[ $(<q12/total.txt) == 14200 ]]

echo "-- a merge that lacks records leaves no total"
rm q12/shard-1-of-2.ckpt q12/all.ckpt
sbatch --output=q12/merge.log "$scripts/merge.sbatch" "$QUEENS" q12
await is_drained
[[ ! -e q12/total.txt ]]

echo "-- a task takes the least of Slurm's memory settings"
memory_for() {
  env SLURM_ARRAY_TASK_ID=0 SLURM_CPUS_ON_NODE=4 "$@" bash "$scripts/shard.sbatch" echo q12 2 12 |
    grep -oP -- '--memory \K\S+' || echo none
}
[[ $(memory_for SLURM_MEM_PER_NODE=8000 SLURM_MEM_PER_CPU=100) == 300M ]]
[[ $(memory_for SLURM_MEM_PER_NODE=8000 SLURM_MEM_PER_GPU=400 SLURM_GPUS_ON_NODE=2) == 600M ]]
[[ $(memory_for SLURM_MEM_PER_NODE=400 SLURM_MEM_PER_GPU=100) == 300M ]]
[[ $(memory_for SLURM_MEM_PER_NODE=0) == none ]]
