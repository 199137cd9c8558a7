#!/usr/bin/env bash
# Runs the example as a Spark job on Dataproc 2.2, 2.3 or 3.0. Upload it and the jar first:
#   gcloud storage cp --recursive examples/* target/mainbeam.jar gs://BUCKET/FOLDER
#   examples/dataproc-submit.sh CLUSTER REGION gs://BUCKET/FOLDER [JAVA_HOME_ON_THE_NODES]
set -euo pipefail
cluster=$1 region=$2 folder=$3 java=${4:-}

properties=spark.submit.deployMode=cluster,spark.yarn.maxAppAttempts=1
# The 2.x images need a Java 17. In cluster mode the driver is YARN's application master, so it runs that too.
[ -z "$java" ] || properties+=,spark.yarn.appMasterEnv.JAVA_HOME=$java,spark.executorEnv.JAVA_HOME=$java

exec gcloud dataproc jobs submit spark --cluster "$cluster" --region "$region" \
  --class MainBeam --jars "$folder/mainbeam.jar" --properties "$properties" \
  -- "$folder/ferry-delays.hpl" "$folder/hop-metadata.json" Spark "$folder/environment.json" \
  -p "OUTPUT_FOLDER=$folder/output"
