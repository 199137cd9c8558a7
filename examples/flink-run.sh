#!/usr/bin/env bash
# Runs the example on Flink. The directories must be the same on the client and on every task manager.
#   FLINK_MASTER=host:8081 examples/flink-run.sh [OUTPUT_FOLDER]
set -euo pipefail
examples=$(cd "$(dirname "$0")" && pwd)
output=${1:-$examples/../target/example-output}

# flink run passes on no JVM properties, so variables go in with -p.
exec "${FLINK_HOME:+$FLINK_HOME/bin/}flink" run \
  ${FLINK_MASTER:+--jobmanager "$FLINK_MASTER"} \
  --class org.apache.hop.beam.run.MainBeam \
  "$examples/../target/mainbeam.jar" \
  "$examples/ferry-delays.hpl" "$examples/hop-metadata.json" Flink "$examples/environment.json" \
  -p "OUTPUT_FOLDER=$output" -p "LEAST_MINUTES=${LEAST_MINUTES:-2}"
