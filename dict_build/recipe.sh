#!/usr/bin/env bash
# Rebuilds models/ from a folder of inputs, which docs/training.md describes.
#   dict_build/recipe.sh INPUTS WORK [options for kanaseg-train-lm]
set -euo pipefail
inputs=$1 work=$2
shift 2
model=$(dirname "$0")/../models
treebank=$inputs/treebank/gsd-train.conllu.xz

python -m kanaseg.dict_build.corpus.learn_corrections "$inputs" -o "$model"
python -m kanaseg.dict_build.levels "$inputs/lexicon/jlpt.tsv.xz" "$model"
mkdir -p "$work"
python -m kanaseg.dict_build.corpus.staples "$work/staples.conllu"
# The treebank has the only cuts that people made, so it counts three times.
kanaseg-build-dict "$inputs/text" "$treebank" "$treebank" "$treebank" "$work/staples.conllu" \
    -o "$model" --force --keep-labels "$work/labels" \
    --frequencies "$inputs/lexicon/frequency-subtitles.tsv.xz" --frequencies "$inputs/lexicon/frequency-wikipedia.tsv.xz"
kanaseg-train-lm "$work/labels" -o "$model" --force "$@"
kanaseg-train-lm "$work/labels" -o "$model" --force --unit ngrams --minutes 30 --seed 5 --base "$model"  # a second pass
kanaseg-train-parser "$treebank" --dev "$inputs/eval/gsd-dev.conllu" --text "$inputs/text" -o "$model" --force
kanaseg-eval -d "$model" --record --force "$inputs"/eval/*-dev.conllu
