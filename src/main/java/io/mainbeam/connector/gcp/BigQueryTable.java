package io.mainbeam.connector.gcp;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import com.google.api.services.bigquery.model.TableReference;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.transform.BindContext;
import java.io.Serializable;
import java.util.Optional;
import java.util.ServiceLoader;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryServices;
import org.apache.beam.sdk.options.PipelineOptions;

/** A table's name. An empty project is the job's. */
record BigQueryTable(String project, String dataset, String table) implements Serializable {
  /** The rows of Google's client have a member of this name, which takes no value of a column. */
  static final String RESERVED_COLUMN = "f";

  static BigQueryTable of(BindContext context, String project, String dataset, String table) {
    return new BigQueryTable(
        context.variables().resolveFully(project).strip(),
        Messages.required(context, "a data set", dataset),
        Messages.required(context, "a table", table));
  }

  /** BigQuery has no emulator, so Beam's fakes can be put on the class path in its place. */
  static Optional<BigQueryServices> standIn() {
    return ServiceLoader.load(BigQueryServices.class).findFirst();
  }

  /** A batch is exported and loaded through files, which BigQuery must reach. */
  static void requireBucket(PipelineOptions options) {
    if (standIn().isEmpty() && !String.valueOf(options.getTempLocation()).startsWith("gs://")) {
      throw new MainBeamException(BAD_SETTING, "BigQuery needs a temporary location on gs://")
          .withFix("set tempLocation in the run configuration, or give --tempLocation=");
    }
  }

  TableReference reference() {
    return new TableReference()
        .setProjectId(project.isEmpty() ? null : project)
        .setDatasetId(dataset)
        .setTableId(table);
  }

  @Override
  public String toString() {
    return (project.isEmpty() ? "" : project + ":") + dataset + "." + table;
  }
}
