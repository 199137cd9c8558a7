#!/usr/bin/env bash
# Adds the example as a Spark step to an EMR 7 or emr-spark-8 cluster. Upload it and the jar first:
#   aws s3 cp --recursive examples s3://BUCKET/FOLDER && aws s3 cp target/mainbeam.jar s3://BUCKET/FOLDER/
#   examples/emr-add-step.sh CLUSTER_ID s3://BUCKET/FOLDER
set -euo pipefail
cluster=$1 folder=$2

command=(
  spark-submit --deploy-mode cluster --conf spark.yarn.maxAppAttempts=1
  --class MainBeam "$folder/mainbeam.jar"
  "$folder/ferry-delays.hpl" "$folder/hop-metadata.json" Spark "$folder/environment.json"
  -p "OUTPUT_FOLDER=$folder/output"
)
arguments=$(printf '"%s",' "${command[@]}")

exec aws emr add-steps --cluster-id "$cluster" --steps \
  "[{\"Type\": \"CUSTOM_JAR\", \"Name\": \"ferry-delays\", \"ActionOnFailure\": \"CONTINUE\", \"Jar\": \"command-runner.jar\", \"Args\": [${arguments%,}]}]"
