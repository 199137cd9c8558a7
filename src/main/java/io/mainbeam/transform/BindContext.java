package io.mainbeam.transform;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.Metadata;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import java.time.Instant;
import java.util.List;

/** What a transform may ask while it binds. Names of transforms compare without case. */
public interface BindContext {
  /** The name of the transform itself. */
  String name();

  /** The names of the transforms that have an enabled hop to this one. */
  List<String> inputNames();

  /** The rows from one transform, such as a join's side. Take these before {@link #input()}. */
  Rows input(String transform);

  /** The merged rows of the hops not yet taken. An input that nothing takes is an error. */
  Rows input();

  /** Whether the pipeline has a transform of that name. */
  boolean exists(String transform);

  /** The settings of the pipeline's other running transforms of this one's type. */
  <T> List<T> peers(Class<T> settings);

  boolean hasHopTo(String transform);

  boolean hasErrorHop();

  /** Sends rows down the error hop, which must exist. They keep the rank that they came with. */
  void reject(Rows rows, Rejection why);

  /** Runs a branch whose rows go nowhere, for what its filters check or do. */
  void run(Rows branch);

  /** Offers {@code --check} a test of something outside, such as a table. It must only read. */
  void verify(Runnable test);

  /** Makes an input subject to the rule of {@link AbsentInputs}. */
  void declareOptional(OptionalInput input);

  /** The pipeline that holds this transform. */
  PipelineFile pipeline();

  /** Plans another pipeline as a part of this transform, and gives the rows that leave it. */
  Rows inline(SubPipeline call);

  /** Whether this transform made the node. */
  boolean owns(PlanNode node);

  Variables variables();

  Metadata metadata();

  Conventions conventions();

  FileStore files();

  /** When the run started. */
  Instant start();

  /** A label for one new node of this transform. */
  Label newLabel();

  Column newColumn(String name, ValueType type);

  /** The rows for which a condition is true, with all their columns. */
  default Rows filter(Rows rows, Expression condition) {
    return rows.from(
        new PlanNode.Filter(newLabel(), rows.node(), condition, rows.node().outputs()));
  }
}
