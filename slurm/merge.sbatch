#!/usr/bin/env bash
# Gathers a folder's checkpoints in all.ckpt, and writes total.txt if every unit is there.
#
#     sbatch --dependency=afterany:ARRAY merge.sbatch QUEENS FOLDER
#
#SBATCH --job-name=queens-merge
#SBATCH --ntasks=1
#SBATCH --time=30
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
queens=$1 folder=$2

# An earlier total may rest on records that have since been deleted.
rm -f -- "$folder/total.txt"
total=$("$queens" merge "$folder"/*.ckpt --output "$folder/all.ckpt")
echo "$total" | tee "$folder/total.txt.new"
mv -- "$folder/total.txt.new" "$folder/total.txt"
