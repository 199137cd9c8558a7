#!/usr/bin/env bash
# Runs the example on Spark. The directories must be the same on the driver and on every worker.
#   SPARK_MASTER=spark://host:7077 examples/spark-submit.sh [OUTPUT_FOLDER]
set -euo pipefail
examples=$(cd "$(dirname "$0")" && pwd)
output=${1:-$examples/../target/example-output}

# The driver's JVM properties are variables.
exec "${SPARK_HOME:+$SPARK_HOME/bin/}spark-submit" \
  --master "${SPARK_MASTER:-local[2]}" \
  --driver-java-options "-DOUTPUT_FOLDER='$output' -DLEAST_MINUTES=${LEAST_MINUTES:-2}" \
  --class org.apache.hop.beam.run.MainBeam \
  "$examples/../target/mainbeam.jar" \
  "$examples/ferry-delays.hpl" "$examples/hop-metadata.json" Spark "$examples/environment.json"
