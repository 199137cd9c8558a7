package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.junit.jupiter.api.Test;

/** Cluster deploy mode, which is what a step on EMR or Dataproc is. */
class YarnIT {
  private final String folder = "hdfs:///tests/" + UUID.randomUUID();

  /** Returns YARN's record of the application. */
  private ApplicationReport submit(String lastLine, boolean succeeds, String attempts)
      throws Exception {
    Example.copyData(Hadoop.files(), folder, lastLine);
    String spark = Shell.environment("SPARK_HOME");
    String output =
        Shell.of(
                spark + "/bin/spark-submit",
                "--master",
                "yarn",
                "--deploy-mode",
                "cluster",
                "--num-executors",
                "1",
                "--files",
                Example.PIPELINE + "," + Example.METADATA,
                "--conf",
                "spark.yarn.jars=local:" + spark + "/jars/*",
                "--conf",
                "spark.yarn.maxAppAttempts=" + attempts,
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.yarn.appMasterEnv.JAVA_HOME=" + Shell.environment("CLUSTER_JAVA_HOME"),
                "--conf",
                "spark.executorEnv.JAVA_HOME=" + Shell.environment("CLUSTER_JAVA_HOME"),
                "--conf",
                "spark.driver.extraJavaOptions=-DLEAST_MINUTES=10 -DINPUT_FOLDER="
                    + folder
                    + " -DOUTPUT_FOLDER="
                    + folder
                    + "/out",
                "--class",
                "org.apache.hop.beam.run.MainBeam",
                Shell.JAR,
                "ferry-delays.hpl",
                "hop-metadata.json",
                "Spark")
            .withEnvironment("HADOOP_CONF_DIR", Shell.environment("HADOOP_SITE"))
            .run(succeeds);
    Matcher id = Pattern.compile("application_\\d+_\\d+").matcher(output);
    assertThat(id.find()).as(output).isTrue();
    return Hadoop.application(id.group());
  }

  @Test
  void successIsSucceededInOneAttempt() throws Exception {
    ApplicationReport application = submit("", true, "2");
    assertThat(application.getFinalApplicationStatus()).hasToString("SUCCEEDED");
    assertThat(application.getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(1);
    Example.assertWritten(Hadoop.files(), folder + "/out", Example.AT_LEAST_10);
  }

  @Test
  void failureIsFailedWithOurMessage() throws Exception {
    ApplicationReport application = submit(Example.BAD_LINE, false, "1");
    assertThat(application.getFinalApplicationStatus()).hasToString("FAILED");
    assertThat(application.getDiagnostics()).contains(Example.BAD_LINE_ERROR);
    assertThat(Hadoop.files().children(folder + "/out")).isEmpty();
  }
}
