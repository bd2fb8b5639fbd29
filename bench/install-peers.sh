#!/usr/bin/env bash
# Installs what `npm run bench` compares copse with. It needs micromamba, and apt for Weka and Fashion-MNIST.
set -euo pipefail
peers="${COPSE_PEERS:-$HOME/.cache/copse-peers}"

if ! command -v micromamba >/dev/null; then
  echo 'Install micromamba first: https://mamba.readthedocs.io' >&2
  exit 1
fi

create() {
  local folder="$peers/$1" program="$2"
  shift 2
  if [ -x "$folder/bin/$program" ]; then
    echo "Already installed: $folder"
  else
    micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
  fi
}

create python python scikit-learn shap onnxruntime skl2onnx pandas pyarrow openpyxl
create r Rscript r-ranger r-jsonlite
create node node nodejs
create bun bun bun
# oneDAL is built for x86 only, and fails with scikit-learn 1.9.
if [ "$(uname -m)" = x86_64 ]; then create onedal python scikit-learn-intelex scikit-learn=1.7; fi

npm install --prefix "$peers/npm" --ignore-scripts --no-audit --no-fund ml-random-forest ydf-training

packages=(weka default-jdk-headless dataset-fashion-mnist)
if ! command -v apt-get >/dev/null; then
  echo "No apt here, so these are left out: ${packages[*]}. WEKA_JAR may name a Weka of your own." >&2
elif [ -e /usr/share/java/weka.jar ] && [ -d /usr/share/datasets/fashion-mnist ] && command -v javac >/dev/null; then
  echo "Already installed: ${packages[*]}"
else
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update
  $as_root apt-get install --yes --no-install-recommends "${packages[@]}"
fi
