# What the scripts that start test servers share. Each defines install and start, then calls main.
set -euo pipefail
export NO_GCE_CHECK=true AWS_EC2_METADATA_DISABLED=true SPARK_LOCAL_IP=127.0.0.1
cache=${MAINBEAM_CACHE:-$HOME/.cache/mainbeam}

# conda FOLDER ARGUMENT...: installs packages from conda-forge.
conda() {
  command -v micromamba >/dev/null || { echo "$0 needs micromamba on the PATH" >&2; exit 1; }
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2 ||
    { echo "conda-forge did not supply: ${*:2}" >&2; exit 1; }
}

# install_jdk VERSION: installs that JDK from conda-forge, and prints its home.
install_jdk() {
  [ -x "$cache/jdk-$1/lib/jvm/bin/java" ] || conda "$cache/jdk-$1" "openjdk=$1"
  echo "$cache/jdk-$1/lib/jvm"
}

# daemon NAME COMMAND...: a process group of its own, so that stopping it also stops its children.
daemon() {
  set -m
  "${@:2}" >"$state/$1.log" 2>&1 </dev/null &
  groups+=("$!")
  set +m
}

# await NAME TEXT: waits until the daemon's log holds the text.
await() {
  for _ in $(seq 480); do
    grep -q "$2" "$state/$1.log" && return
    sleep 0.5
  done
  echo "$1 did not start:" >&2
  tail -n 30 "$state/$1.log" >&2
  exit 1
}

stop() {
  for group in "${groups[@]}"; do kill -KILL -- "-$group" 2>/dev/null || true; done
  wait 2>/dev/null || true
  rm -rf "$state"
}

main() {
  case ${1:-} in
    install) install ;;
    run)
      install
      state=$(mktemp -d)
      groups=()
      trap stop EXIT
      start
      "${@:2}"
      ;;
    *) sed -n '2,/^[^#]/s/^# //p' "$0" >&2; exit 1 ;;
  esac
}
